#include "extract/llm/student.h"

#include "base/random.h"

/* The version, the phrases, the signals' weights, and each table's keys and rows. */
#define STATE_TYPE "(uasay(atay)(atay)(atay))"
enum { STATE_VERSION = 1 };

Student *student_new(void)
{
    Student *student = g_new(Student, 1);
    *student = (Student){string_table_new(), hash_index_new(sizeof(Cue)),
                         hash_index_new(sizeof(Wording)), hash_index_new(sizeof(ToneWeight))};
    return student;
}

void student_free(Student *student)
{
    if (!student)
        return;
    string_table_free(student->phrases);
    hash_index_free(student->cues);
    hash_index_free(student->wordings);
    hash_index_free(student->weights);
    g_free(student);
}

uint64_t wording_key(uint64_t word, uint32_t topic, float tone)
{
    return hash_number(hash_number(word, topic), tone > 0);
}

/* Keeping */

static GVariant *table_to_variant(const HashIndex *table, size_t row_size)
{
    size_t count = hash_index_count(table);
    g_autofree uint64_t *keys = g_new(uint64_t, count);
    for (size_t k = 0; k < count; k++)
        keys[k] = hash_index_key(table, k);
    return g_variant_new(
        "(@at@ay)", g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, keys, count, sizeof *keys),
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, count ? hash_index_row(table, 0) : NULL,
                                  count * row_size, 1));
}

GBytes *student_to_bytes(const Student *student)
{
    g_autoptr(GVariantBuilder) phrases = g_variant_builder_new(G_VARIANT_TYPE_STRING_ARRAY);
    for (size_t p = 0; p < string_table_count(student->phrases); p++)
        g_variant_builder_add(phrases, "s", string_table_text(student->phrases, p));
    g_autoptr(GVariant) state = g_variant_ref_sink(
        g_variant_new("(uas@ay@(atay)@(atay)@(atay))", STATE_VERSION, phrases,
                      g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, student->signals,
                                                sizeof student->signals, 1),
                      table_to_variant(student->cues, sizeof(Cue)),
                      table_to_variant(student->wordings, sizeof(Wording)),
                      table_to_variant(student->weights, sizeof(ToneWeight))));
    return g_variant_get_data_as_bytes(state);
}

static bool read_table(HashIndex *table, size_t row_size, GVariant *saved)
{
    g_autoptr(GVariant) saved_keys = g_variant_get_child_value(saved, 0);
    g_autoptr(GVariant) saved_rows = g_variant_get_child_value(saved, 1);
    gsize count, size;
    const uint64_t *keys = g_variant_get_fixed_array(saved_keys, &count, sizeof *keys);
    const char *rows = g_variant_get_fixed_array(saved_rows, &size, 1);
    if (size != count * row_size)
        return false;
    for (size_t k = 0; k < count; k++)
        memcpy(hash_index_enter(table, keys[k]), rows + k * row_size, row_size);
    return true;
}

static bool knows_its_phrases(const Student *student)
{
    size_t phrases = string_table_count(student->phrases);
    for (size_t c = 0; c < hash_index_count(student->cues); c++) {
        const Cue *cue = hash_index_row(student->cues, c);
        if (cue->topic >= phrases || (cue->need >= phrases && cue->need != NO_STRING))
            return false;
    }
    for (size_t w = 0; w < hash_index_count(student->wordings); w++)
        if (((const Wording *)hash_index_row(student->wordings, w))->feature >= phrases)
            return false;
    return true;
}

static bool read_state(Student *student, GVariant *state)
{
    guint32 version;
    g_autofree const char **phrases = NULL;
    g_autoptr(GVariant) signals = NULL;
    g_autoptr(GVariant) cues = NULL;
    g_autoptr(GVariant) wordings = NULL;
    g_autoptr(GVariant) weights = NULL;
    g_variant_get(state, "(u^a&s@ay@(atay)@(atay)@(atay))", &version, &phrases, &signals, &cues,
                  &wordings, &weights);
    if (version != STATE_VERSION || g_variant_get_size(signals) != sizeof student->signals)
        return false;

    g_variant_store(signals, student->signals);
    for (const char **phrase = phrases; *phrase; phrase++)
        string_table_add(student->phrases, *phrase);
    return read_table(student->cues, sizeof(Cue), cues) &&
           read_table(student->wordings, sizeof(Wording), wordings) &&
           read_table(student->weights, sizeof(ToneWeight), weights) && knows_its_phrases(student);
}

Student *student_from_bytes(GBytes *bytes, fire_error **err)
{
    g_autoptr(GVariant) state =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(STATE_TYPE), bytes, FALSE));
    g_autoptr(Student) student = student_new();
    if (!read_state(student, state))
        return fail_null(err, FIRE_BAD_INPUT, "what was learned from the LLM is damaged");
    return g_steal_pointer(&student);
}
