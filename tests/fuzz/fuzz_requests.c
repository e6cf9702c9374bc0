/* The server's answer to a request, without the socket. An input is a method, a space and a target
 * on one line, and then the body. */
#include "fuzz.h"
#include "support/support.h"

#include "data/planted.h"
#include "server/api.h"

static char *path;
static GMappedFile *fitted;
static fire_project *project;
static Api *api;

static void fit_small_project(void)
{
    Plan plan = usual_plan;
    plan.reviews = 400;
    plan.users = 50;
    plan.items = 10;
    g_autoptr(Planted) planted = planted_new(&plan, NULL);
    g_autofree char *reviews = scratch_path("reviews.csv");
    g_assert(planted_save(planted, reviews, NULL));

    g_autofree char *original = scratch_path("fitted.fire");
    g_autoptr(fire_options) options = options_of("threads", "1", NULL);
    fire_result_free(fire_fit(original, (const char *[]){reviews, NULL}, options, NULL));
    fitted = g_mapped_file_new(original, FALSE, NULL);
    g_assert(fitted);
}

/* Every input meets the same project, so one that fails will fail again. */
static void restore_project(void)
{
    g_assert(g_file_set_contents_full(path, g_mapped_file_get_contents(fitted),
                                      (gssize)g_mapped_file_get_length(fitted),
                                      G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

static void start(void)
{
    fit_small_project();
    path = scratch_path("served.fire");
    restore_project();
    project = fire_open(path, NULL, NULL);
    g_assert(project);
    api = api_new(project, NULL, NULL);
}

static char *project_counts(void)
{
    return api_answer(api, &(Request){"GET", "/v1/project", ""}).body;
}

static Reply answer(const char *bytes, size_t length)
{
    size_t line_length = strcspn(bytes, "\n"), body_start = MIN(line_length + 1, length);
    g_autofree char *line = g_strndup(bytes, line_length);
    char *rest = line;
    Request request = {.content_type = "application/json"};
    request.method = strsep(&rest, " ");
    request.path = rest ? strsep(&rest, "?") : "";
    request.query = rest ? rest : "";
    request.body = bytes + body_start;
    request.body_size = length - body_start;
    return api_answer(api, &request);
}

static void check_form(Reply reply)
{
    g_assert(reply.status < STATUS_SERVER_ERROR);
    g_assert(g_utf8_validate(reply.body, -1, NULL));
    bool problem = g_str_equal(reply.content_type, "application/problem+json");
    g_assert(problem == (reply.status != STATUS_OK));
    if (g_str_has_suffix(reply.content_type, "json")) {
        g_autoptr(json_t) value = json_loads(reply.body, 0, NULL);
        g_assert(value);
        g_assert(!problem || *json_text_at(value, "detail"));
    }
}

void fuzz(const char *bytes, size_t length)
{
    if (!api)
        start();

    g_autofree char *before = project_counts();
    Reply reply = answer(bytes, length);
    g_autofree char *after = project_counts();
    check_form(reply);
    g_free(reply.body);

    if (reply.status != STATUS_OK)
        g_assert(g_str_equal(before, after));
    else if (!g_str_equal(before, after) || g_str_has_prefix(bytes, "POST /v1/reviews"))
        restore_project();
}
