#include "server/overload.h"

#include "base/progress.h"

/* What is small is bounded by the number of connections. */
enum { SMALL_BYTES = 32 * 1024, MOST_HELD_BYTES = 64 * 1000 * 1000 };

static const gint64 LOG_INTERVAL = 10 * G_TIME_SPAN_SECOND;

const DropName drop_names[DROP_CAUSES] = {
    [DROP_QUEUE_FULL] = {"queue_full", "too many requests are waiting"},
    [DROP_LONG_WAIT] = {"long_wait", "a request's turn did not come within --max-wait"},
    [DROP_MEMORY] = {"memory", "too many large bodies and replies are under way"},
    [DROP_DEADLINE] = {"deadline", "a client was slower than --request-timeout"},
    [DROP_CONNECTION_LIMIT] = {"connection_limit", "--max-connections was reached"},
};

bool overload_has_room(const Overload *overload, size_t bytes)
{
    return bytes <= SMALL_BYTES || overload->held_bytes < MOST_HELD_BYTES;
}

void overload_log(Overload *overload, gint64 now, const fire_options *options)
{
    for (DropCause cause = 0; cause < DROP_CAUSES; cause++) {
        size_t news = overload->dropped[cause] - overload->logged[cause];
        if (news == 0 || now < overload->quiet_until[cause])
            continue;
        progress_warn(options, "dropped %zu: %s", news, drop_names[cause].words);
        overload->logged[cause] += news;
        overload->quiet_until[cause] = g_get_monotonic_time() + LOG_INTERVAL;
    }
}
