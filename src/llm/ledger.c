#include "llm/ledger.h"

#include <math.h>

static const double BATCH_DISCOUNT = 0.5;

double tokens_in(const char *text, size_t length)
{
    double tokens = 0;
    for (const char *byte = text; byte < text + length; byte++)
        if (g_ascii_isalpha(*byte) || *byte == ' ')
            tokens += 0.2;
        else if (g_ascii_isdigit(*byte))
            tokens += 1;
        else
            tokens += 0.5; /* Punctuation, or a part of a character outside ASCII. */
    return tokens;
}

Ledger ledger_open(const fire_options *options)
{
    bool limited = options_given(options, OPT_MAX_COST);
    return (Ledger){
        .price = {options_real(options, OPT_INPUT_PRICE), options_real(options, OPT_OUTPUT_PRICE)},
        .price_is_assumed =
            !options_given(options, OPT_INPUT_PRICE) || !options_given(options, OPT_OUTPUT_PRICE),
        .is_estimate = options_switch(options, OPT_DRY_RUN),
        .limit = limited ? options_real(options, OPT_MAX_COST) : INFINITY,
    };
}

double ledger_price(const Ledger *ledger, Tokens tokens, bool batched)
{
    double full = (tokens.input * ledger->price.input + tokens.output * ledger->price.output) / 1e6;
    return batched ? full * BATCH_DISCOUNT : full;
}

bool ledger_reserve(Ledger *ledger, double dollars)
{
    if (ledger->cost + ledger->at_risk + dollars > ledger->limit)
        return false;
    ledger->at_risk += dollars;
    return true;
}

void ledger_release(Ledger *ledger, double dollars)
{
    ledger->at_risk = fmax(0, ledger->at_risk - dollars);
}

void ledger_charge(Ledger *ledger, Tokens tokens, bool batched)
{
    ledger->requests++;
    ledger->has_batch |= batched;
    ledger->used.input += tokens.input;
    ledger->used.output += tokens.output;
    ledger->cost += ledger_price(ledger, tokens, batched);
}

static int decimals_of(double price)
{
    return fabs(price * 100 - round(price * 100)) < 1e-6 ? 2 : 4;
}

static char *describe_prices(const Ledger *ledger)
{
    return g_strdup_printf(
        "at $%.*f and $%.*f a million%s%s", decimals_of(ledger->price.input), ledger->price.input,
        decimals_of(ledger->price.output), ledger->price.output,
        ledger->has_batch ? ", halved in a batch" : "",
        ledger->price_is_assumed
            ? " (assumed: give your model's prices as --input-price and --output-price)"
            : "");
}

bool ledger_refuse(const Ledger *ledger, size_t questions_left, fire_error **err)
{
    g_autofree char *prices = describe_prices(ledger);
    return fail(err, FIRE_CANCELLED,
                "stopped at $%.4f with %zu answers to come, as the next request could pass "
                "--max-cost %g %s; the same command goes on from here",
                ledger->cost, questions_left, ledger->limit, prices);
}

json_t *ledger_to_json(const Ledger *ledger)
{
    return json_pack("{sI sI sI sf sf sf sI sI sI sI}", "requests", (json_int_t)ledger->requests,
                     "input_tokens", llround(ledger->used.input), "output_tokens",
                     llround(ledger->used.output), "cost", ledger->cost, "input_price",
                     ledger->price.input, "output_price", ledger->price.output, "answered",
                     (json_int_t)ledger->answered, "cached", (json_int_t)ledger->cached, "failed",
                     (json_int_t)ledger->failed, "rejected", (json_int_t)ledger->rejected);
}

char *ledger_describe(const Ledger *ledger)
{
    g_autofree char *prices = describe_prices(ledger);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu request%s, %.0f tokens in and %.0f out, $%.*f %s", ledger->requests,
                    ledger->requests == 1 ? "" : "s", ledger->used.input, ledger->used.output,
                    ledger->cost < 1 ? 4 : 2, ledger->cost, prices);
    if (ledger->assumed_reasoning > 0)
        g_string_append_printf(text, "; %.0f of the tokens out are a guess at its reasoning",
                               ledger->assumed_reasoning);
    else if (ledger->is_estimate && ledger->requests > 0)
        g_string_append(
            text,
            "; no reasoning is counted, and a model that reasons may cost several times as much");
    if (ledger->cached)
        g_string_append_printf(text, "; answers already saved: %zu", ledger->cached);
    if (ledger->rejected)
        g_string_append_printf(text, "; replies rejected: %zu", ledger->rejected);
    return g_string_free(text, FALSE);
}
