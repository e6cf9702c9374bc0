#include "text/words.h"

#include "text/endings.h"

#include <string.h>

enum { LONGEST_WORD = 48, LONGEST_EXPRESSION = 8, LONGEST_CHARACTER = 6 };

/* Most texts are short phrases, and growing the array cost them more than reading did. */
enum { USUAL_WORDS = 8 };

typedef struct {
    const char *text;
    size_t length, at;
} Cursor;

/* A word in lower case, cut short if it is longer than any real one. */
typedef struct {
    char bytes[LONGEST_WORD + LONGEST_CHARACTER];
    size_t length;
} Spelling;

Words *words_new(void)
{
    Words *words = g_new0(Words, 1);
    words->storage = g_array_sized_new(false, false, sizeof(Word), USUAL_WORDS);
    return words;
}

void words_free(Words *words)
{
    if (!words)
        return;
    g_array_unref(words->storage);
    g_free(words);
}

static gunichar take_multibyte(Cursor *cursor)
{
    const char *bytes = cursor->text + cursor->at;
    gunichar character = g_utf8_get_char_validated(bytes, (gssize)(cursor->length - cursor->at));
    bool valid = g_unichar_validate(character);
    cursor->at += valid ? g_utf8_next_char(bytes) - bytes : 1;
    return !valid ? ' ' : character == 0x2019 || character == 0xB4 ? '\'' : character;
}

/* The next character, and a space for a broken one or past the end. */
static inline gunichar take(Cursor *cursor)
{
    if (cursor->at >= cursor->length)
        return ' ';
    return cursor->text[cursor->at] & 0x80 ? take_multibyte(cursor)
                                           : (gunichar)cursor->text[cursor->at++];
}

static inline gunichar peek(Cursor cursor)
{
    return take(&cursor);
}

static inline bool is_letter(gunichar character)
{
    return character < 0x80 ? g_ascii_isalnum(character)
                            : g_unichar_isalnum(character) || g_unichar_ismark(character);
}

static void spell(Spelling *spelling, gunichar character)
{
    char *end = spelling->bytes + spelling->length;
    if (spelling->length >= LONGEST_WORD)
        return;
    if (character < 0x80) {
        *end = g_ascii_tolower((char)character);
        spelling->length++;
    } else {
        spelling->length += g_unichar_to_utf8(g_unichar_tolower(character), end);
    }
}

/* Takes what most words consist of, with nothing to decode. */
static void take_ascii_letters(Cursor *cursor, Spelling *spelling)
{
    const char *first = cursor->text + cursor->at;
    size_t count = 0, most = MIN(cursor->length - cursor->at,
                                 LONGEST_WORD - MIN(spelling->length, LONGEST_WORD));
    for (char *end = spelling->bytes + spelling->length;
         count < most && g_ascii_isalpha(first[count]); count++)
        end[count] = (char)(first[count] | ('a' - 'A'));
    cursor->at += count;
    spelling->length += count;
}

/* Takes letters, and the points and commas inside a number. */
static void take_letters(Cursor *cursor, Spelling *spelling)
{
    take_ascii_letters(cursor, spelling);
    for (gunichar last = ' ';;) {
        Cursor ahead = *cursor;
        gunichar next = take(&ahead);
        bool in_number = (next == '.' || next == ',' || next == ':' || next == '/') &&
                         g_unichar_isdigit(last) && g_unichar_isdigit(peek(ahead));
        if (!is_letter(next) && !in_number)
            return;
        spell(spelling, last = next);
        *cursor = ahead;
    }
}

static const Meaning *listed(const Spelling *spelling)
{
    return dictionary_find(dictionary_key(spelling->bytes, spelling->length));
}

/* "didn't" and "o'clock" are one word. The end of "it's" or "we've" is a word of its own. */
static void take_apostrophe(Cursor *cursor, Spelling *spelling)
{
    Cursor ahead = *cursor;
    if (take(&ahead) != '\'' || !is_letter(peek(ahead)))
        return;
    Spelling whole = *spelling, tail = {"'", 1};
    Cursor again = ahead;
    take_letters(&again, &tail);
    spell(&whole, '\'');
    take_letters(&ahead, &whole);
    if (listed(&whole) || !listed(&tail)) {
        *cursor = ahead;
        *spelling = whole;
    }
}

/* Not a lone letter, a model's number, or another script. */
static bool looks_english(const Spelling *spelling)
{
    enum { PAST_LATIN = 0xC9 }; /* As the first byte of a character. */
    for (size_t at = 0; at < spelling->length; at++)
        if (g_ascii_isdigit(spelling->bytes[at]) ||
            (unsigned char)spelling->bytes[at] >= PAST_LATIN)
            return false;
    return spelling->length > 1;
}

static Meaning meaning_of(const Spelling *spelling, uint64_t key)
{
    if (g_ascii_isdigit(*spelling->bytes))
        return (Meaning){.classes = NUMBER};

    const Meaning *entry = dictionary_find(key);
    Meaning meaning = entry ? *entry : (Meaning){0};
    if (!meaning.classes && !(meaning.traits & NAME)) {
        Meaning guess = ending_guess(spelling->bytes, spelling->length);
        guess.traits |= meaning.traits;
        guess.topic = meaning.topic ? meaning.topic : guess.topic;
        guess.continues = meaning.continues;
        meaning = guess;
    }
    if (!entry && !looks_english(spelling))
        meaning.traits |= VAGUE;
    if (!(meaning.traits & SINGULAR) && ending_is_plural(spelling->bytes, spelling->length))
        meaning.traits |= PLURAL;
    return meaning;
}

static void add(Words *words, const Spelling *spelling, Word word)
{
    word.key = dictionary_key(spelling->bytes, spelling->length);
    word.stem = ending_stem(spelling->bytes, spelling->length);
    word.meaning = meaning_of(spelling, word.key);
    g_array_append_val(words->storage, word);
}

static void add_stop(Words *words, size_t at)
{
    Word stop = {.meaning.classes = STOP, .class = STOP, .start = at, .end = at};
    g_array_append_val(words->storage, stop);
}

static bool has_mixed_case(Cursor letters)
{
    for (bool upper = false; letters.at < letters.length;) {
        if (!upper && g_ascii_islower(letters.text[letters.at])) {
            letters.at++;
            continue;
        }
        gunichar letter = take(&letters);
        if (upper && g_unichar_islower(letter))
            return true;
        upper = letter < 0x80 ? g_ascii_isupper(letter) : g_unichar_isupper(letter);
    }
    return false;
}

static void take_word(Words *words, Cursor *cursor)
{
    Word word = {.start = cursor->at};
    Spelling spelling = {0};
    take_letters(cursor, &spelling);
    take_apostrophe(cursor, &spelling);
    word.end = cursor->at;
    word.capital = has_mixed_case((Cursor){cursor->text, word.end, word.start});
    Cursor ahead = *cursor;
    word.hyphen = take(&ahead) == '-' && is_letter(peek(ahead));
    if (word.hyphen)
        *cursor = ahead;
    add(words, &spelling, word);
}

/* Keeps the marks and the ends of contractions that are listed, and passes over the others. */
static void take_mark(Words *words, Cursor *cursor)
{
    size_t start = cursor->at;
    gunichar mark = take(cursor);
    if (mark == '\n')
        add_stop(words, start);
    if (mark <= ' ')
        return;

    Spelling spelling = {0};
    spell(&spelling, mark);
    Cursor ahead = *cursor;
    if (mark == '\'')
        take_letters(&ahead, &spelling);
    if (listed(&spelling)) {
        *cursor = ahead;
        add(words, &spelling, (Word){.start = start, .end = cursor->at});
    }
}

/* Makes *joined the longest listed expression that starts at `word`. Returns its last word. */
static const Word *join_expression(const Word *word, Word *joined)
{
    const Word *last = word;
    const Meaning *meaning = &word->meaning;
    uint64_t key = word->key;
    for (const Word *next = word + 1; meaning && meaning->continues && next->key; next++) {
        key = dictionary_key_after(key, next->key);
        meaning = dictionary_find(key);
        if (meaning && meaning->classes) {
            *joined = (Word){key,
                             key,
                             *meaning,
                             word->start,
                             next->end,
                             .capital = word->capital,
                             .hyphen = next->hyphen};
            last = next;
        }
    }
    return last;
}

/* "well-equipped", "non-stop", "stain-free", "mini-bar": the last part says what the whole is. */
static void join_hyphenated(Word *joined, const Word *part)
{
    Meaning first = joined->meaning, whole = part->meaning;
    bool noun = !whole.classes || (whole.classes & NOUN && !(first.classes & ~(NOUN | VERB)));
    bool turns = first.traits & NEGATES || word_equals(joined, "non") || word_equals(joined, "un");
    float first_tone =
        first.toned & (ADJECTIVE | ADVERB) && !(first.traits & SCALAR) ? first.tone : 0;
    if (word_equals(part, "free"))
        whole.tone = 0.5f;
    else
        whole.tone = turns ? -whole.tone : first_tone != 0 ? first_tone : whole.tone;
    whole.classes = noun && first_tone == 0 ? whole.classes & NOUN : ADJECTIVE;
    whole.toned = ADJECTIVE;
    whole.traits &= noun ? PLURAL | MASS | VAGUE : 0;
    whole.traits |= first.classes & NUMBER ? LIMITING | VAGUE : 0;

    joined->stem = dictionary_key_after(joined->key, part->stem);
    joined->key = dictionary_key_after(joined->key, part->key);
    joined->meaning = whole;
    joined->end = part->end;
    joined->hyphen = part->hyphen;
}

/* Returns the new end. */
static Word *join(Word *first, const Word *end)
{
    Word *out = first;
    int parts = 0;
    for (const Word *word = first; word < end; word++) {
        Word joined = *word;
        word = join_expression(word, &joined);
        if (out[-1].hyphen && ++parts < LONGEST_EXPRESSION) {
            join_hyphenated(out - 1, &joined);
        } else {
            *out++ = joined;
            parts = 0;
        }
    }
    *out = *end;
    return out;
}

void words_read(Words *words, const char *text, size_t length)
{
    g_array_set_size(words->storage, 0);
    add_stop(words, 0);
    for (Cursor cursor = {text, length}; cursor.at < length;) {
        if (text[cursor.at] == ' ')
            cursor.at++;
        else
            (is_letter(peek(cursor)) ? take_word : take_mark)(words, &cursor);
    }
    add_stop(words, length);

    words->text = text;
    words->first = &g_array_index(words->storage, Word, 1);
    words->end = join(words->first, words->first + words->storage->len - 2);
}

WordRange words_in(const Words *words, Span span)
{
    WordRange range = {words->first};
    while (range.first < words->end && range.first->end <= span.start)
        range.first++;
    for (range.end = range.first; range.end < words->end && range.end->start < span.end;)
        range.end++;
    return range;
}

void words_spell(const Words *words, const Word *word, GString *phrase)
{
    if (phrase->len)
        g_string_append_c(phrase, ' ');
    Spelling spelling = {0};
    gunichar last = ' ';
    for (Cursor cursor = {words->text, word->end, word->start}; cursor.at < cursor.length;) {
        gunichar next = take(&cursor);
        next = is_letter(next) || next == '-' || next == '\'' ? next : ' ';
        if (next != ' ' || last != ' ')
            spell(&spelling, last = next);
    }
    g_string_append_len(phrase, spelling.bytes, (gssize)spelling.length);
}

bool word_equals(const Word *word, const char *spelling)
{
    return word->key == dictionary_key(spelling, strlen(spelling));
}
