/* How the words around an opinion change it. */
#pragma once

#include "text/clauses.h"

typedef enum {
    STANCE_PLAIN,
    STANCE_DENIED,    /* "not clean" */
    STANCE_WISHED,    /* "could be cleaner" */
    STANCE_SUPPOSED,  /* "if it is clean" */
    STANCE_EXCESSIVE, /* "too sweet", "too much noise" */
    STANCE_MISSING,   /* "no lift" */
} Stance;

/** `mood` is what the clause inherits from the one before it. */
Stance stance_of(const Clause *clause, const Word *word, Stance mood);

/** What a clause inherits from `before`, which itself inherited `mood`. */
Stance stance_inherited(const Clause *clause, const Clause *before, Stance mood);

/** More than 1 after "very", and less after "a bit". */
float stance_strength(const Word *word);

/** What a word of that tone says under the stance. */
float stance_tone(Stance stance, float tone);
