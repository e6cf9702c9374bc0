/* Tokens and money: what has been spent, and whether more may be. */
#pragma once

#include "base/options.h"

typedef struct {
    double input, output;
} Tokens;

typedef struct {
    Tokens price;          /* Dollars a million. */
    bool price_is_assumed; /* The user did not give both. */
    double limit;          /* --max-cost, or infinity. */

    Tokens used;
    double cost;
    double at_risk;            /* The most that requests may cost whose bill we have not seen. */
    size_t requests, rejected; /* Requests that were billed, and replies of no use. */
    size_t answered, cached, failed; /* Questions. */

    bool is_estimate, has_batch;
    double assumed_reasoning; /* Tokens of an estimate's output that stand for thought. */
} Ledger;

/** An estimate, from the kinds of its characters: each model has a tokenizer of its own. */
double tokens_in(const char *text, size_t length);

Ledger ledger_open(const fire_options *options);

double ledger_price(const Ledger *ledger, Tokens tokens, bool batched);

/** Sets `dollars` aside, unless the limit could then be passed. */
bool ledger_reserve(Ledger *ledger, double dollars);
void ledger_release(Ledger *ledger, double dollars);

/** Enters one request. */
void ledger_charge(Ledger *ledger, Tokens tokens, bool batched);

/** Fails with FIRE_CANCELLED, saying that the limit stopped the work. */
bool ledger_refuse(const Ledger *ledger, size_t questions_left, fire_error **err);

json_t *ledger_to_json(const Ledger *ledger);
char *ledger_describe(const Ledger *ledger);
