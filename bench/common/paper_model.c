#include "paper_model.h"

#include "base/random.h"
#include "measure.h"

#include <math.h>

enum { SIDE = PAPER_COLUMNS / 2, PARTIES = 4000 };

/* Writes the columns of a user or an item, and returns how far its ratings lie from the mean. */
static double write_profile(uint64_t entity, float *columns)
{
    Random random = {hash_number(0, entity)};
    double lean = 0.5 * random_normal(&random), reviews = 20 * exp(fabs(random_normal(&random)));
    for (size_t c = 0; c < SIDE; c += 2) {
        double count = floor(reviews * exp(0.7 * random_normal(&random)) / (4 + c / 8.0));
        columns[c] = count;
        columns[c + 1] = round(count * (3 + lean) + sqrt(count) * random_normal(&random));
    }
    return lean;
}

static float *draw_rows(uint64_t seed, size_t count, float *labels)
{
    Random random = {seed};
    float *rows = g_new(float, (count * PAPER_COLUMNS));
    for (size_t r = 0; r < count; r++) {
        float *row = rows + r * PAPER_COLUMNS;
        double rating = write_profile(random_below(&random, PARTIES), row);
        rating += write_profile(PARTIES + random_below(&random, PARTIES), row + SIDE);
        rating += random_normal(&random);
        if (labels)
            labels[r] = (rating > -0.5) + (rating > 0.5);
    }
    return rows;
}

float *paper_rows(size_t count)
{
    return draw_rows(2, count, NULL);
}

/* The paper's best settings for TripAdvisor, but for a gamma of 0, which keeps late trees large. */
static GBytes *train(size_t count, int rounds, int max_depth)
{
    g_autofree float *labels = g_new(float, count);
    g_autofree float *rows = draw_rows(1, count, labels);
    Examples examples = {rows, count, PAPER_COLUMNS, labels};
    Boosting boosting = {.classes = PAPER_CLASSES,
                         .rounds = rounds,
                         .max_depth = max_depth,
                         .eta = 0.05,
                         .min_child_weight = 10,
                         .colsample_bytree = 0.65,
                         .lambda = 1};
    fire_error *err = NULL;
    GBytes *booster = booster_train(&examples, &(Examples){0}, &boosting, NULL, &err);
    exit_on(err);
    return booster;
}

GBytes *paper_booster(const char *path, size_t rows, int rounds, int max_depth)
{
    char *bytes;
    size_t length;
    if (g_file_get_contents(path, &bytes, &length, NULL))
        return g_bytes_new_take(bytes, length);

    g_printerr("Training %s; this happens once.\n", path);
    GBytes *booster = train(rows, rounds, max_depth);
    if (!g_file_set_contents(path, g_bytes_get_data(booster, NULL), g_bytes_get_size(booster),
                             NULL))
        g_printerr("Cannot save it.\n");
    return booster;
}
