/* Reads an explanation's sentence as claims: short runs of words, each with who or what it is
 * about. */
#pragma once

#include "text/tags.h"

/** From faithful_words.txt. */
typedef enum {
    ROLE_PRAISE = 1 << 0,
    ROLE_FAULT = 1 << 1,
    ROLE_NEED = 1 << 2,
    ROLE_MINORITY = 1 << 3,
    ROLE_FRAME = 1 << 4,
    ROLE_REPORT = 1 << 5,
    ROLE_MODAL = 1 << 6,
    ROLE_ANY = (1 << 7) - 1,
} Role;

/** The words that have one role, for g_strfreev. * stands for any letters. */
GStrv role_patterns(Role role);

typedef struct {
    const Word *first, *end;
    int verdict;       /* 1 after "reviewers praise", -1 after "draws complaints", else 0. */
    const Word *voice; /* The word that gives the verdict, or NULL. */
    bool of_need;      /* It says what the reader wants, and so nothing of the item. */
    bool hedged;       /* Only "a few" say it, or its verdict is a denial. */
    bool to_reader;    /* It has "you" or "your". */
} Claim;

typedef struct {
    Words *words;
    unsigned *roles; /* For each word. */
    GArray *claims;
} Claims;

Claims *claims_read(const char *sentence);
void claims_free(Claims *claims);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Claims, claims_free)

static inline bool claims_role(const Claims *claims, const Word *word, unsigned roles)
{
    return word >= claims->words->first && claims->roles[word - claims->words->first] & roles;
}

/** -1 if a negation in the claim turns the word around, 0 if it may, and else 1. */
int claim_sense(const Claim *claim, const Word *word);
