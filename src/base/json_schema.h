/* Checks a value against the part of JSON Schema that our schemas use: type, enum, items,
 * properties, required, and the bounds of numbers, strings and arrays. A pattern is left to whoever
 * reads the value, whose message can say more. */
#pragma once

#include "base/error.h"
#include "base/json.h"

/** For what a person sent. Every object is closed: a misspelt key is refused, not dropped. `where`
 *  names the value in a message; it may be empty. */
bool json_schema_check_input(const json_t *schema, const json_t *value, const char *where,
                             fire_error **err);

/** For what a language model wrote. A key too many does no harm, and a wrong type is named as in
 *  the schema, which the model has seen. */
bool json_schema_check_answer(const json_t *schema, const json_t *value, fire_error **err);

/** Whether the schema's type is, or includes, `type`. */
bool json_schema_takes(const json_t *schema, const char *type);
