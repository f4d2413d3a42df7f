from tingpai.analysis.viewing cimport *
