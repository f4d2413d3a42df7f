from cython.cimports.tingpai.rules.patterns import Pattern as Pattern
