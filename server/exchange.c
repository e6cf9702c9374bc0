/* While a worker has the exchange its connection is suspended, so the loop does not touch it. */
#include "server/exchange.h"

#include "base/limits.h"
#include "server/connections.h"

/* A chunked body has no length to refuse it by. One past the limit is dropped as it arrives, and
 * gets its refusal at the end; one past this is cut off. */
enum { HOPELESS_BODY_BYTES = 4 * MAX_BODY_BYTES };

/* Answers hold personal data and reviewers' words: no cache keeps them, no other site embeds them,
 * and the page runs only its own scripts, which may not make markup from text. */
static const Header usual_headers[] = {
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'; "
                                "require-trusted-types-for 'script'"},
};

typedef struct {
    Exchanges *all;
    struct MHD_Connection *peer;
    Connection *connection;
    char *path;
    Request request;
    GString *body; /* NULL once it is dropped. */
    Reply reply;   /* From when it is made until it is sent. */
    size_t held_bytes;
    bool begun, refused_early;
} Exchange;

static void hold(Exchange *exchange, size_t bytes)
{
    api_overload(exchange->all->api)->held_bytes += bytes - exchange->held_bytes;
    exchange->held_bytes = bytes;
}

static void drop_body(Exchange *exchange)
{
    if (exchange->body)
        g_string_free(g_steal_pointer(&exchange->body), TRUE);
    hold(exchange, 0);
}

static void set_reply(Exchange *exchange, Reply reply)
{
    drop_body(exchange);
    exchange->reply = reply;
    hold(exchange, strlen(reply.body));
}

/* This hook alone sees the target before libmicrohttpd unescapes it, and loses "%2F" and "%00". */
void *exchange_begin(void *data, const char *target, struct MHD_Connection *peer)
{
    Exchange *exchange = g_new(Exchange, 1);
    *exchange = (Exchange){
        data, peer,
        MHD_get_connection_info(peer, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context,
        g_strdup(target), .body = g_string_new(NULL)};
    size_t length = strcspn(target, "?");
    exchange->path[length] = '\0';
    exchange->request.path = exchange->path;
    exchange->request.query = exchange->path + length + (target[length] == '?');

    exchange->all->under_way++;
    connection_enter(exchange->connection, PHASE_TRANSFER);
    return exchange;
}

void exchange_end(void *data, struct MHD_Connection *peer, void **state,
                  enum MHD_RequestTerminationCode ending G_GNUC_UNUSED)
{
    Exchanges *all = data;
    Exchange *exchange = g_steal_pointer(state);
    if (!exchange)
        return;
    if (exchange->refused_early)
        linger_add(&all->lingering,
                   MHD_get_connection_info(peer, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    connection_enter(exchange->connection, PHASE_IDLE);
    drop_body(exchange);
    g_free(exchange->reply.body);
    g_free(exchange->path);
    g_free(exchange);
    all->under_way--;
}

static enum MHD_Result send_reply(Exchange *exchange)
{
    Reply *reply = &exchange->reply;
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback(
        exchange->held_bytes, g_steal_pointer(&reply->body), g_free);
    if (reply->content_type)
        MHD_add_response_header(response, "Content-Type", reply->content_type);
    for (size_t h = 0; h < G_N_ELEMENTS(usual_headers); h++)
        MHD_add_response_header(response, usual_headers[h].name, usual_headers[h].text);
    for (size_t h = 0; h < reply->header_count; h++)
        MHD_add_response_header(response, reply->headers[h].name, reply->headers[h].text);
    if (exchange->all->draining)
        MHD_add_response_header(response, "Connection", "close");

    connection_enter(exchange->connection, PHASE_TRANSFER);
    enum MHD_Result queued = MHD_queue_response(exchange->peer, reply->status, response);
    MHD_destroy_response(response);
    return queued;
}

static const char *header(const Exchange *exchange, const char *name)
{
    return MHD_lookup_connection_value(exchange->peer, MHD_HEADER_KIND, name);
}

/* An early reply costs the connection, so it is only for sparing us a body. */
static enum MHD_Result take_headers(Exchange *exchange, const char *method)
{
    Request *request = &exchange->request;
    request->method = method;
    request->host = header(exchange, "Host");
    request->origin = header(exchange, "Origin");
    request->authorization = header(exchange, "Authorization");
    request->api_key = header(exchange, "X-API-Key");
    request->content_type = header(exchange, "Content-Type");
    request->planned_method = header(exchange, "Access-Control-Request-Method");
    exchange->begun = true;

    const char *length = header(exchange, "Content-Length");
    Request announced = *request;
    announced.body_size = length ? g_ascii_strtoull(length, NULL, 10) : 0;
    bool has_body = announced.body_size || header(exchange, "Transfer-Encoding");
    Reply refusal = has_body ? api_screen(exchange->all->api, &announced) : NO_REPLY;
    if (!refusal.status)
        return MHD_YES;
    exchange->refused_early = true;
    set_reply(exchange, refusal);
    return send_reply(exchange);
}

/* Memory is counted as it fills, so a client that only announces a body takes none. */
static enum MHD_Result take_chunk(Exchange *exchange, const char *chunk, size_t *size)
{
    size_t total = exchange->request.body_size += *size;
    if (total > MAX_BODY_BYTES || !overload_has_room(api_overload(exchange->all->api), total))
        drop_body(exchange);
    if (exchange->body)
        hold(exchange, g_string_append_len(exchange->body, chunk, (gssize)*size)->len);
    *size = 0;
    return total <= HOPELESS_BODY_BYTES ? MHD_YES : MHD_NO;
}

static void resume_with(Exchange *exchange, Reply reply)
{
    set_reply(exchange, reply);
    MHD_resume_connection(exchange->peer);
}

void exchange_answer(void *job)
{
    Exchange *exchange = job;
    resume_with(exchange, api_answer(exchange->all->api, &exchange->request));
}

void exchange_give_up(void *job)
{
    Exchange *exchange = job;
    resume_with(exchange, api_drop(exchange->all->api, &exchange->request, DROP_LONG_WAIT));
}

static enum MHD_Result take_request(Exchange *exchange)
{
    Api *api = exchange->all->api;
    Request *request = &exchange->request;
    request->body = exchange->body ? exchange->body->str : NULL;
    request->received = g_get_monotonic_time();

    Work work = api_work(api, request);
    if (work == WORK_TRIVIAL || !request->body) {
        set_reply(exchange, work == WORK_TRIVIAL ? api_answer(api, request)
                                                 : api_drop(api, request, DROP_MEMORY));
        return send_reply(exchange);
    }
    connection_enter(exchange->connection, PHASE_ANSWERING);
    MHD_suspend_connection(exchange->peer);
    if (!workers_add(exchange->all->workers[work], exchange))
        resume_with(exchange, api_drop(api, request, DROP_QUEUE_FULL));
    return MHD_YES;
}

/* Called for the headers, for each piece of the body, at its end, and when it is resumed. */
enum MHD_Result exchange_advance(void *data G_GNUC_UNUSED,
                                 struct MHD_Connection *peer G_GNUC_UNUSED,
                                 const char *url G_GNUC_UNUSED, const char *method,
                                 const char *version G_GNUC_UNUSED, const char *chunk, size_t *size,
                                 void **state)
{
    Exchange *exchange = *state;
    if (!exchange->begun)
        return take_headers(exchange, method);
    if (*size)
        return take_chunk(exchange, chunk, size);
    return exchange->reply.status ? send_reply(exchange) : take_request(exchange);
}
