from tingpai.analysis.advice cimport draft_choices
from tingpai.analysis.master.judge cimport *
