from tingpai.analysis.master.layout cimport *
