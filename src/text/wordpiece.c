/* WordPiece as in BERT (Devlin et al., 2019): normalise, cut at spaces and punctuation, then take
 * the longest piece in the vocabulary again and again. One departure: "[SEP]" in a text is only
 * text. A word of n characters costs up to n^2 look-ups, and n is at most 100. */
#include "text/wordpiece.h"

#include "base/json.h"

enum { LONGEST_WORD = 100 };

struct WordPiece {
    char *lines;         /* vocab.txt, cut in place. */
    GHashTable *numbers; /* From a piece to its line's number. */
    bool lower_case, strip_accents;
    uint32_t opening, closing, unknown;
};

/* Loading */

static bool find_piece(const WordPiece *tokenizer, const char *piece, uint32_t *number)
{
    void *found = NULL;
    bool known = g_hash_table_lookup_extended(tokenizer->numbers, piece, NULL, &found);
    *number = GPOINTER_TO_UINT(found);
    return known;
}

static WordPiece *read_vocabulary(const char *vocabulary)
{
    WordPiece *tokenizer = g_new0(WordPiece, 1);
    tokenizer->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    char *rest = tokenizer->lines = g_strdup(vocabulary);
    for (uint32_t number = 0; rest && *rest; number++) {
        char *piece = g_strchomp(strsep(&rest, "\n"));
        g_hash_table_insert(tokenizer->numbers, piece, GUINT_TO_POINTER(number));
    }
    return tokenizer;
}

static bool flag_or(const json_t *settings, const char *key, bool otherwise)
{
    const json_t *value = json_object_get(settings, key);
    return json_is_boolean(value) ? json_is_true(value) : otherwise;
}

static bool find_special(const WordPiece *tokenizer, const json_t *settings, const char *key,
                         const char *usual, uint32_t *number, fire_error **err)
{
    const json_t *value = json_object_get(settings, key);
    const char *named =
        json_is_object(value) ? json_text_at(value, "content") : json_string_value(value);
    const char *piece = named ? named : usual;
    return find_piece(tokenizer, piece, number) ||
           fail(err, FIRE_BAD_INPUT, "vocab.txt has no %s, so it is not a WordPiece vocabulary",
                piece);
}

static bool apply_settings(WordPiece *tokenizer, const json_t *settings, fire_error **err)
{
    bool has_capitals = g_hash_table_contains(tokenizer->numbers, "A");
    tokenizer->lower_case = flag_or(settings, "do_lower_case", !has_capitals);
    tokenizer->strip_accents = flag_or(settings, "strip_accents", tokenizer->lower_case);
    return find_special(tokenizer, settings, "cls_token", "[CLS]", &tokenizer->opening, err) &&
           find_special(tokenizer, settings, "sep_token", "[SEP]", &tokenizer->closing, err) &&
           find_special(tokenizer, settings, "unk_token", "[UNK]", &tokenizer->unknown, err);
}

static bool read_settings(WordPiece *tokenizer, const char *folder, fire_error **err)
{
    g_autofree char *path = g_build_filename(folder, "tokenizer_config.json", NULL);
    json_error_t problem;
    g_autoptr(json_t) settings = json_load_file(path, JSON_DECODE_INT_AS_REAL, &problem);
    if (!settings && g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(err, FIRE_BAD_INPUT, "tokenizer_config.json:%d: %s", problem.line,
                    problem.text);

    return apply_settings(tokenizer, settings, err);
}

WordPiece *wordpiece_load(const char *folder, fire_error **err)
{
    g_autofree char *path = g_build_filename(folder, "vocab.txt", NULL);
    g_autofree char *vocabulary = NULL;
    if (!g_file_get_contents(path, &vocabulary, NULL, NULL))
        return fail_null(err, FIRE_BAD_INPUT,
                         "cannot read %s: FIRE runs only models with a WordPiece vocabulary, as "
                         "BERT has, and not SentencePiece or BPE ones",
                         path);

    g_autoptr(WordPiece) tokenizer = read_vocabulary(vocabulary);
    if (!read_settings(tokenizer, folder, err)) {
        error_prefix(err, "%s", folder);
        return NULL;
    }
    return g_steal_pointer(&tokenizer);
}

WordPiece *wordpiece_new(const char *vocabulary, fire_error **err)
{
    g_autoptr(WordPiece) tokenizer = read_vocabulary(vocabulary);
    return apply_settings(tokenizer, NULL, err) ? g_steal_pointer(&tokenizer) : NULL;
}

void wordpiece_free(WordPiece *tokenizer)
{
    if (!tokenizer)
        return;
    g_hash_table_unref(tokenizer->numbers);
    g_free(tokenizer->lines);
    g_free(tokenizer);
}

/* BERT's classes of characters */

static bool is_dropped(gunichar c)
{
    if (c == '\t' || c == '\n' || c == '\r')
        return false;
    GUnicodeType type = g_unichar_type(c);
    return c == 0xFFFD || type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
           type == G_UNICODE_PRIVATE_USE;
}

/* GLib counts symbols as punctuation; BERT does so only in ASCII. */
static bool is_punctuation(gunichar c)
{
    if (c < 0x80)
        return g_ascii_ispunct(c);
    GUnicodeType type = g_unichar_type(c);
    return type >= G_UNICODE_CONNECT_PUNCTUATION && type <= G_UNICODE_OPEN_PUNCTUATION;
}

static bool is_ideograph(gunichar c)
{
    return (c >= 0x3400 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0x9FFF) ||
           (c >= 0xF900 && c <= 0xFAFF) || (c >= 0x20000 && c <= 0x2A6DF) ||
           (c >= 0x2A700 && c <= 0x2CEAF) || (c >= 0x2F800 && c <= 0x2FA1F);
}

/* Encoding */

typedef struct {
    const WordPiece *tokenizer;
    gunichar word[LONGEST_WORD];
    size_t word_length; /* Counts on past the array's end. */
    Span word_span, character_span;
    uint32_t *tokens;
    Span *words; /* May be NULL. */
    size_t count, room;
} Encoding;

/* Returns where the longest piece from `begin` ends, which is `begin` if there is none. */
static size_t longest_piece(const Encoding *encoding, size_t begin, uint32_t *number)
{
    char text[sizeof "##" + 4 * LONGEST_WORD] = "##";
    char *end = text + 2;
    for (size_t c = begin; c < encoding->word_length; c++)
        end += g_unichar_to_utf8(encoding->word[c], end);

    const char *piece = begin == 0 ? text + 2 : text;
    size_t stop = encoding->word_length;
    for (; stop > begin && !find_piece(encoding->tokenizer, piece, number); stop--) {
        end = g_utf8_prev_char(end);
        *end = '\0';
    }
    return stop;
}

/* A word with any part that the vocabulary lacks is unknown as a whole. */
static size_t cut_word(const Encoding *encoding, uint32_t pieces[static LONGEST_WORD])
{
    size_t count = 0;
    for (size_t begin = 0, stop; begin < encoding->word_length; begin = stop) {
        bool too_long = encoding->word_length > LONGEST_WORD;
        stop = too_long ? begin : longest_piece(encoding, begin, &pieces[count++]);
        if (stop == begin) {
            pieces[0] = encoding->tokenizer->unknown;
            return 1;
        }
    }
    return count;
}

static void end_word(Encoding *encoding)
{
    uint32_t pieces[LONGEST_WORD];
    size_t count = cut_word(encoding, pieces);
    for (size_t p = 0; p < count && encoding->count < encoding->room; p++) {
        if (encoding->words)
            encoding->words[encoding->count] = encoding->word_span;
        encoding->tokens[encoding->count++] = pieces[p];
    }
    encoding->word_length = 0;
}

static void extend_word(Encoding *encoding, gunichar c)
{
    if (encoding->word_length == 0)
        encoding->word_span.start = encoding->character_span.start;
    encoding->word_span.end = encoding->character_span.end;
    if (encoding->word_length < LONGEST_WORD)
        encoding->word[encoding->word_length] = c;
    encoding->word_length++;
}

static void add_normalised(Encoding *encoding, gunichar c)
{
    bool stands_alone = is_punctuation(c) || is_ideograph(c);
    if (stands_alone)
        end_word(encoding);
    extend_word(encoding, c);
    if (stands_alone)
        end_word(encoding);
}

static void add_character(Encoding *encoding, gunichar c)
{
    const WordPiece *tokenizer = encoding->tokenizer;
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = {c};
    size_t count = tokenizer->strip_accents && c >= 0x80
                       ? g_unichar_fully_decompose(c, FALSE, parts, G_N_ELEMENTS(parts))
                       : 1;
    for (size_t p = 0; p < count; p++)
        if (!tokenizer->strip_accents || g_unichar_type(parts[p]) != G_UNICODE_NON_SPACING_MARK)
            add_normalised(encoding,
                           tokenizer->lower_case ? g_unichar_tolower(parts[p]) : parts[p]);
}

/* A byte that is no UTF-8 reads as the replacement character. */
static gunichar take_character(const char *text, size_t length, Span *span)
{
    const char *at = text + span->end;
    gunichar c = g_utf8_get_char_validated(at, (gssize)(length - span->end));
    bool valid = g_unichar_validate(c);
    *span = (Span){span->end, span->end + (valid ? g_utf8_next_char(at) - at : 1)};
    return valid ? c : 0xFFFD;
}

/* Most of a text is spaces and small letters, which need no normalising. */
static bool take_plain_character(Encoding *encoding, const char *text)
{
    uint32_t at = encoding->character_span.end;
    if (text[at] != ' ' && !g_ascii_islower(text[at]))
        return false;
    encoding->character_span = (Span){at, at + 1};
    if (text[at] == ' ')
        end_word(encoding);
    else
        extend_word(encoding, text[at]);
    return true;
}

size_t wordpiece_encode_words(const WordPiece *tokenizer, const char *text, size_t length,
                              uint32_t *tokens, Span *words, size_t room)
{
    Encoding encoding = {
        .tokenizer = tokenizer, .tokens = tokens, .words = words, .count = 1, .room = room - 1};
    while (encoding.character_span.end < length && encoding.count < encoding.room) {
        if (take_plain_character(&encoding, text))
            continue;
        gunichar c = take_character(text, length, &encoding.character_span);
        if (is_dropped(c))
            continue;
        if (g_unichar_isspace(c))
            end_word(&encoding);
        else
            add_character(&encoding, c);
    }
    end_word(&encoding);

    tokens[0] = tokenizer->opening;
    tokens[encoding.count] = tokenizer->closing;
    if (words)
        words[0] = words[encoding.count] = (Span){0};
    return encoding.count + 1;
}

bool wordpiece_has(const WordPiece *tokenizer, const char *word)
{
    return g_hash_table_contains(tokenizer->numbers, word);
}

size_t wordpiece_encode(const WordPiece *tokenizer, const char *text, uint32_t *tokens, size_t room)
{
    return wordpiece_encode_words(tokenizer, text, strlen(text), tokens, NULL, room);
}
