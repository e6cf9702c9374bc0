#include "aspects/excerpts/grader.h"

#include "base/resource.h"
#include "text/convnet/convnet.h"

#include <math.h>

enum { LAYERS = 5, MOST_PIECES = 64 };

/* A grade's logit is the mean of one score over the pieces, and the largest of another: a single
 * slip spoils a passage of any length. */
typedef struct {
    float averaged[GRADES], largest[GRADES];
} PieceGrades;

static const ConvNet *network(void)
{
    static ConvNet *net;
    if (g_once_init_enter_pointer(&net)) {
        const char *file = resource_text("src/aspects/excerpts/model/grader.bin");
        g_once_init_leave_pointer(
            &net, convnet_new(convnet_weights(file, LAYERS, sizeof(PieceGrades) / sizeof(float))));
    }
    return net;
}

static double logit_of(const PieceGrades *pieces, size_t count, Grade grade)
{
    float sum = 0, largest = -INFINITY;
    for (size_t p = 0; p < count; p++) {
        sum += pieces[p].averaged[grade];
        largest = MAX(largest, pieces[p].largest[grade]);
    }
    return sum / (float)count + largest;
}

Grades grade_passage(const char *text, size_t length)
{
    uint32_t pieces[MOST_PIECES];
    Span words[MOST_PIECES];
    PieceGrades scores[MOST_PIECES];
    size_t count =
        wordpiece_encode_words(convnet_tokenizer(), text, length, pieces, words, MOST_PIECES);
    convnet_run(network(), pieces, count, (float *)scores);

    double odds[GRADES], total = 0;
    for (Grade grade = 0; grade < GRADES; grade++)
        total += odds[grade] = exp(logit_of(scores, count, grade));
    Grades grades;
    for (Grade grade = 0; grade < GRADES; grade++)
        grades.chance[grade] = (float)(odds[grade] / total);
    return grades;
}
