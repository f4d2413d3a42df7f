from tingpai.analysis.searcher cimport *
from tingpai.table.game cimport View
from tingpai.table.hiding cimport *
