from tingpai.rules.inputs cimport *
from tingpai.shapes.distance cimport *
