/* BERT's tokenizer: text to the numbers of its word pieces. */
#pragma once

#include "base/error.h"
#include "text/span.h"

typedef struct WordPiece WordPiece;

/** Reads a model folder's vocab.txt and, if it is there, tokenizer_config.json. */
WordPiece *wordpiece_load(const char *folder, fire_error **err);

/** From the text of a vocab.txt, with BERT's usual settings. */
WordPiece *wordpiece_new(const char *vocabulary, fire_error **err);
void wordpiece_free(WordPiece *tokenizer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordPiece, wordpiece_free)

/** Whether the word is one piece. */
bool wordpiece_has(const WordPiece *tokenizer, const char *word);

/** Writes the opening token, the text's pieces and the closing token, and returns how many.
 *  Pieces that do not fit in `room`, which is at least 2, are left out. Safe from many threads. */
size_t wordpiece_encode(const WordPiece *tokenizer, const char *text, uint32_t *tokens,
                        size_t room);

/** The same for `length` bytes, and sets words[t] to the word or mark that token t is a piece of.
 *  Those of the opening and closing tokens are empty. */
size_t wordpiece_encode_words(const WordPiece *tokenizer, const char *text, size_t length,
                              uint32_t *tokens, Span *words, size_t room);
