from tingpai.analysis.advice cimport draft_choices, explain_drafts
from tingpai.analysis.master.judge cimport *
