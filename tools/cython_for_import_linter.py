"""import-linter's contracts, made to see what compiled modules take from each other by cimport."""

import re
from pathlib import Path

from importlinter.contracts.acyclic_siblings import AcyclicSiblingsContract
from importlinter.contracts.layers import LayersContract

SOURCE = Path("src")
CIMPORT = re.compile(r"from (?:cython\.cimports\.)?(tingpai[\w.]+) c?import")


class SeesCimports:
    def check(self, graph, verbose):
        for path in (*SOURCE.rglob("*.py"), *SOURCE.rglob("*.pxd")):
            importer = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
            for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
                if "cimport" in line and (found := CIMPORT.match(line)):
                    graph.add_import(
                        importer=importer, imported=found[1], line_number=number, line_contents=line
                    )
        return super().check(graph, verbose)


class Layers(SeesCimports, LayersContract):
    pass


class NoCycles(SeesCimports, AcyclicSiblingsContract):
    pass
