/* What an Llm is made of, for this folder. */
#pragma once

#include "llm/endpoint.h"
#include "llm/ledger.h"
#include "llm/llm.h"

struct Llm {
    fire_options *options;
    LlmCache cache; /* Its functions are NULL if there is none. */
    Endpoint *endpoint;
    Ledger ledger;

    char *model_at_server; /* The name of what the cache knows of this model. */
    unsigned quirks;
    bool has_replied; /* Ever, to this project. */
};

/** Reads the quirks that earlier commands learned. */
bool client_load_quirks(Llm *llm, fire_error **err);

/** Adds these to the quirks, and saves any news. */
bool client_keep_quirks(Llm *llm, unsigned quirks, bool replied, fire_error **err);
