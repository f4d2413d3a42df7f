"""The value of the hand that a choice leaves. It uses no search: see docs/judge.md."""
