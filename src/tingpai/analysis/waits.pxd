from tingpai.analysis.targets cimport *
