/* Input beyond these is refused. docs/limits.md states them. */
#pragma once

enum {
    MAX_REVIEW_BYTES = 1000 * 1000,
    MAX_ID_BYTES = 1000,
    MAX_ATTRIBUTES = 20,        /* Of a review. */
    MAX_ATTRIBUTE_LENGTH = 100, /* Characters in its name; and in its value. */
    MAX_CATALOG_ATTRIBUTES = 1000,
    MAX_CATALOG_VALUE_BYTES = 100 * 1000, /* An item's values of one attribute together. */
    MAX_ASSUMPTION_BYTES = 1000,          /* A question's needs together; and its what-ifs. */
    MAX_ASPECTS = 2000,
    MAX_BODY_BYTES = 8 * 1000 * 1000,
    MAX_JSON_DEPTH = 64,
    MAX_TREE_DEPTH = 64,
};
