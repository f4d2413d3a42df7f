from tingpai.rules.compiled cimport CompiledRules

cdef CompiledRules compiled_rules(object rules)
