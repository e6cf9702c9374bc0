/* The public form of a JSON answer. */
#pragma once

#include "base/handles.h"
#include "query/answer.h"

/** Takes over the answer. A failure gives NULL. */
fire_result *result_new(Answer answer);
