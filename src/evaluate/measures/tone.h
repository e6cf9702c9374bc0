/* Whether sentences sound like the sentiments that they explain. */
#pragma once

#include "evaluate/sentences.h"
#include "text/transformer.h"

/** A sentiment classifier that knows nothing of our word lists. */
typedef struct ToneModel ToneModel;

/** The folder is as for transformer_load. Its config.json names the classes; with none, they run
 *  from negative to positive. */
ToneModel *tone_model_load(const char *folder, fire_error **err);
void tone_model_free(ToneModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ToneModel, tone_model_free)

/** Each text's tone, from 0, negative, to 1; for g_free. */
float *tone_model_classify(const ToneModel *model, const char *const *texts, size_t count,
                           const fire_options *options, fire_error **err);

/** Sets the tone of each sentence in the sample. */
bool tone_model_read(const ToneModel *model, Sentences *sentences, const fire_options *options,
                     fire_error **err);

/** Reports the shares of positive and of negative predictions whose tone agrees, and the points of
 *  the paper's scatter plot; or why it cannot. */
void tone_measure(json_t *report, const Sentences *sentences);
