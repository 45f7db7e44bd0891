"""Sentences, and the keys that names are compared by.

There are three keys, since a false match costs more in some places than in others:

names.spelling_key   One name, however it is spelt. Look-ups, corrections and joining use it.
wording.wording_key  Also word forms and optional words. Only joining does, which has the papers'
                     acronyms at hand and records a reason for each join.
spelling.form_key    Loses points and signs, so that GPT-3.5 is GPT-35. It is part of the model's
                     features and of the scorer, and cannot change without new weights.

`names.singular` is the plural rule.
"""
