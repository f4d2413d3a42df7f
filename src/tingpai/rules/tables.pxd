from tingpai.rules.inputs cimport *
from tingpai.rules.payments cimport *
