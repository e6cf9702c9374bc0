#include "base/http.h"

#include "base/output_file.h"
#include "base/progress.h"

#include <curl/curl.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { CONNECT_SECONDS = 10, STALLED_SECONDS = 120, MEGABYTE = 1000 * 1000 };

/* Above the largest file of a batch's results, and far below what an endless body would take. */
static const size_t MAX_RESPONSE_BYTES = (size_t)2000 * MEGABYTE;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURL, curl_easy_cleanup)

static void start_library(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

static void need_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
}

/* libcurl's own default is a path on the machine that built it. */
static const char *certificates_file(void)
{
    static const char *const of_system[] = {
        "/etc/ssl/certs/ca-certificates.crt", /* Debian, Ubuntu, Arch. */
        "/etc/pki/tls/certs/ca-bundle.crt",   /* Fedora, Red Hat. */
        "/etc/ssl/ca-bundle.pem",             /* SUSE. */
    };
    const char *named = g_getenv("SSL_CERT_FILE");
    if (named && *named)
        return named;
    for (size_t f = 0; f < G_N_ELEMENTS(of_system); f++)
        if (access(of_system[f], R_OK) == 0)
            return of_system[f];
    return NULL;
}

static CURL *handle_new(const char *url, char trouble[CURL_ERROR_SIZE])
{
    need_library();
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "fire/" FIRE_VERSION);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, trouble);

    const char *certificates = certificates_file();
    if (certificates)
        curl_easy_setopt(curl, CURLOPT_CAINFO, certificates);
    return curl;
}

static const char *describe(CURLcode code, const char *trouble)
{
    return *trouble ? trouble : curl_easy_strerror(code);
}

int64_t http_parse_date(const char *date)
{
    return curl_getdate(date, NULL);
}

/* Downloads */

typedef struct {
    const char *stage;
    const fire_options *options;
    fire_error **err;
} Download;

static int report(void *context, curl_off_t total, curl_off_t done,
                  curl_off_t upload_total G_GNUC_UNUSED, curl_off_t uploaded G_GNUC_UNUSED)
{
    const Download *download = context;
    return !progress_report_note(download->options, download->stage, (size_t)done / MEGABYTE,
                                 (size_t)total / MEGABYTE, "MB", download->err);
}

static bool fetch(const char *url, FILE *file, Download *download)
{
    char trouble[CURL_ERROR_SIZE] = "";
    g_autoptr(CURL) curl = handle_new(url, trouble);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALLED_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, file);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, report);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, download);

    CURLcode code = curl_easy_perform(curl);
    return code == CURLE_OK ||
           fail(download->err, FIRE_IO, "cannot download %s: %s", url, describe(code, trouble));
}

static bool written(bool ok, const char *path, fire_error **err)
{
    return ok || fail(err, FIRE_IO, "cannot write %s: %s", path, g_strerror(errno));
}

bool http_download(const char *url, const char *path, const char *stage,
                   const fire_options *options, fire_error **err)
{
    g_autoptr(OutputFile) output = output_file_new(path, err);
    FILE *file = output ? fopen(output_file_draft(output), "wbe") : NULL;
    if (!file)
        return written(false, path, err);

    bool ok =
        fetch(url, file, &(Download){stage, options, err}) && written(fflush(file) == 0, path, err);
    fclose(file);
    return ok && output_file_commit(output, err);
}

/* Pools */

typedef struct {
    CURL *curl;
    struct curl_slist *headers;
    HttpResponse *response;
    char trouble[CURL_ERROR_SIZE];
} Transfer;

struct HttpPool {
    CURLM *multi;
    GPtrArray *transfers;
};

void http_response_free(HttpResponse *response)
{
    if (!response)
        return;
    g_free(response->trouble);
    g_hash_table_unref(response->headers);
    if (response->body) /* The caller may have taken it. */
        g_string_free(response->body, TRUE);
    g_free(response);
}

static void transfer_free(void *pointer)
{
    Transfer *transfer = pointer;
    curl_easy_cleanup(transfer->curl); /* This also takes it out of the pool. */
    curl_slist_free_all(transfer->headers);
    http_response_free(transfer->response);
    g_free(transfer);
}

HttpPool *http_pool_new(void)
{
    need_library();
    HttpPool *pool = g_new(HttpPool, 1);
    *pool = (HttpPool){curl_multi_init(), g_ptr_array_new_with_free_func(transfer_free)};
    return pool;
}

void http_pool_free(HttpPool *pool)
{
    if (!pool)
        return;
    g_ptr_array_unref(pool->transfers);
    curl_multi_cleanup(pool->multi);
    g_free(pool);
}

static size_t receive(char *bytes, size_t size, size_t count, void *context)
{
    GString *body = context;
    if (body->len > MAX_RESPONSE_BYTES)
        return 0;
    g_string_append_len(body, bytes, (gssize)(size * count));
    return size * count;
}

static void add_header(Transfer *transfer, const char *opening, const char *value)
{
    g_autofree char *line = g_strconcat(opening, value, NULL);
    transfer->headers = curl_slist_append(transfer->headers, line);
}

void http_pool_start(HttpPool *pool, const HttpRequest *request, void *tag)
{
    Transfer *transfer = g_new0(Transfer, 1);
    transfer->response = g_new(HttpResponse, 1);
    *transfer->response = (HttpResponse){
        .tag = tag,
        .headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .body = g_string_new(NULL),
    };

    CURL *curl = transfer->curl = handle_new(request->url, transfer->trouble);
    if (request->token)
        add_header(transfer, "Authorization: Bearer ", request->token);
    if (request->body) {
        add_header(transfer, "Content-Type: ", request->content_type);
        curl_easy_setopt(curl, CURLOPT_COPYPOSTFIELDS, request->body);
    }
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)(request->timeout * 1000));
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer->response->body);
    curl_easy_setopt(curl, CURLOPT_PRIVATE, transfer);
    g_ptr_array_add(pool->transfers, transfer);
    curl_multi_add_handle(pool->multi, curl);
}

static void fill_response(Transfer *transfer, CURLcode code)
{
    HttpResponse *response = transfer->response;
    if (code != CURLE_OK) {
        long sent = 0;
        curl_easy_getinfo(transfer->curl, CURLINFO_REQUEST_SIZE, &sent);
        response->unreachable = sent == 0;
        response->trouble = g_strdup(describe(code, transfer->trouble));
        return;
    }
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &response->status);
    struct curl_header *header = NULL;
    while ((header = curl_easy_nextheader(transfer->curl, CURLH_HEADER, -1, header)))
        g_hash_table_replace(response->headers, g_ascii_strdown(header->name, -1),
                             g_strdup(header->value));
}

static HttpResponse *take_finished(HttpPool *pool)
{
    int count;
    curl_multi_perform(pool->multi, &count);
    const CURLMsg *news = curl_multi_info_read(pool->multi, &count);
    if (!news)
        return NULL;

    Transfer *transfer;
    curl_easy_getinfo(news->easy_handle, CURLINFO_PRIVATE, &transfer);
    fill_response(transfer, news->data.result);
    HttpResponse *response = g_steal_pointer(&transfer->response);
    g_ptr_array_remove_fast(pool->transfers, transfer);
    return response;
}

HttpResponse *http_pool_next(HttpPool *pool, int milliseconds)
{
    HttpResponse *response = take_finished(pool);
    if (response)
        return response;
    curl_multi_poll(pool->multi, NULL, 0, milliseconds, NULL);
    return take_finished(pool);
}
