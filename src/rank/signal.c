#include "rank/signal.h"

#define SIGNAL(name) extern const Signal name##_signal;
#include "signals.def"
#undef SIGNAL

const Signal *const signals[] = {
#define SIGNAL(name) &name##_signal,
#include "signals.def"
#undef SIGNAL
    NULL};

size_t signal_feature_count(const Signal *signal)
{
    size_t count = 0;
    while (count < SIGNAL_FEATURES && signal->features[count].name)
        count++;
    return count;
}
