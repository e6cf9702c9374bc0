#include "text/onnx.h"

#include <onnxruntime_c_api.h>

typedef enum { INPUT_TOKENS, INPUT_MASK, INPUT_SEGMENTS, INPUT_KINDS } Input;

/* Models with no segments, such as DistilBERT, take only the first two. */
static const char *const input_names[INPUT_KINDS] = {"input_ids", "attention_mask",
                                                     "token_type_ids"};

static const char WHOLE_ENCODER_OUTPUT[] = "sentence_embedding";

struct Network {
    OrtEnv *environment;
    OrtSession *session;
    OrtAllocator *allocator; /* ONNX Runtime's own; never freed. */
    size_t inputs;
    char *output_name;
};

static const OrtApi *ort(void)
{
    return OrtGetApiBase()->GetApi(ORT_API_VERSION);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrtSessionOptions, ort()->ReleaseSessionOptions)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrtTensorTypeAndShapeInfo, ort()->ReleaseTensorTypeAndShapeInfo)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OrtValue, ort()->ReleaseValue)

static bool ort_ok(OrtStatus *status, fire_error **err)
{
    if (!status)
        return true;
    error_set(err, FIRE_BACKEND, "ONNX Runtime: %s", ort()->GetErrorMessage(status));
    ort()->ReleaseStatus(status);
    return false;
}

/* Our callers run batches side by side, so the session has no threads of its own: none spin, and
 * no sum depends on how many there are. Memory patterns are kept per shape, and ours vary. */
static bool open_session(Network *network, const char *path, fire_error **err)
{
    g_autoptr(OrtSessionOptions) settings = NULL;
    return ort_ok(ort()->CreateEnv(ORT_LOGGING_LEVEL_FATAL, "fire", &network->environment), err) &&
           ort_ok(ort()->DisableTelemetryEvents(network->environment), err) &&
           ort_ok(ort()->CreateSessionOptions(&settings), err) &&
           ort_ok(ort()->SetIntraOpNumThreads(settings, 1), err) &&
           ort_ok(ort()->DisableMemPattern(settings), err) &&
           ort_ok(ort()->CreateSession(network->environment, path, settings, &network->session),
                  err) &&
           ort_ok(ort()->GetAllocatorWithDefaultOptions(&network->allocator), err);
}

static bool choose_output(Network *network, fire_error **err)
{
    size_t outputs = 0;
    if (!ort_ok(ort()->SessionGetOutputCount(network->session, &outputs), err))
        return false;
    for (size_t o = 0; o < outputs; o++) {
        char *name = NULL;
        if (!ort_ok(ort()->SessionGetOutputName(network->session, o, network->allocator, &name),
                    err))
            return false;
        if (o == 0 || g_str_equal(name, WHOLE_ENCODER_OUTPUT))
            g_set_str(&network->output_name, name);
        network->allocator->Free(network->allocator, name);
    }
    return true;
}

static bool count_inputs(Network *network, fire_error **err)
{
    return ort_ok(ort()->SessionGetInputCount(network->session, &network->inputs), err) &&
           (network->inputs <= INPUT_KINDS ||
            fail(err, FIRE_BAD_INPUT, "it has %zu inputs, expected those of BERT: %s, %s and %s",
                 network->inputs, input_names[0], input_names[1], input_names[2]));
}

Network *network_load(const char *path, fire_error **err)
{
    g_autoptr(Network) network = g_new0(Network, 1);
    if (open_session(network, path, err) && count_inputs(network, err) &&
        choose_output(network, err))
        return g_steal_pointer(&network);
    error_prefix(err, "cannot load %s", path);
    return NULL;
}

void network_free(Network *network)
{
    if (!network)
        return;
    ort()->ReleaseSession(network->session);
    ort()->ReleaseEnv(network->environment);
    g_free(network->output_name);
    g_free(network);
}

bool network_is_whole_encoder(const Network *network)
{
    return g_strcmp0(network->output_name, WHOLE_ENCODER_OUTPUT) == 0;
}

static OrtValue *new_input(const Network *network, Input input, const int64_t *tokens, size_t texts,
                           size_t length, fire_error **err)
{
    const int64_t shape[] = {(int64_t)texts, (int64_t)length};
    g_autoptr(OrtValue) tensor = NULL;
    int64_t *values = NULL;
    if (!ort_ok(ort()->CreateTensorAsOrtValue(network->allocator, shape, G_N_ELEMENTS(shape),
                                              ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64, &tensor),
                err) ||
        !ort_ok(ort()->GetTensorMutableData(tensor, (void **)&values), err))
        return NULL;

    /* Nothing is padded, so the mask is all ones; and each text is one segment. */
    for (size_t t = 0; t < texts * length; t++)
        values[t] = input == INPUT_TOKENS ? tokens[t] : input == INPUT_MASK;
    return g_steal_pointer(&tensor);
}

/* The output's shape as [texts][vectors][width]; one of rank 2 has a single vector a text. */
static bool read_shape(const OrtValue *output, size_t texts, size_t *vectors, size_t *width,
                       fire_error **err)
{
    g_autoptr(OrtTensorTypeAndShapeInfo) info = NULL;
    ONNXTensorElementDataType type = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
    size_t rank = 0;
    int64_t shape[3] = {0};
    if (!ort_ok(ort()->GetTensorTypeAndShape(output, &info), err) ||
        !ort_ok(ort()->GetTensorElementType(info, &type), err) ||
        !ort_ok(ort()->GetDimensionsCount(info, &rank), err) ||
        !ort_ok(ort()->GetDimensions(info, shape, MIN(rank, G_N_ELEMENTS(shape))), err))
        return false;
    if (type != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT || rank < 2 || rank > 3 ||
        (size_t)shape[0] != texts || shape[1] < 1)
        return fail(err, FIRE_BAD_INPUT,
                    "the model's output is not a vector of floats for each text or token");
    *vectors = rank == 3 ? (size_t)shape[1] : 1;
    *width = (size_t)shape[rank - 1];
    return true;
}

static float *pool_output(OrtValue *output, size_t texts, Pooling pooling, size_t *width,
                          fire_error **err)
{
    size_t vectors = 0;
    const float *values = NULL;
    if (!read_shape(output, texts, &vectors, width, err) ||
        !ort_ok(ort()->GetTensorMutableData(output, (void **)&values), err))
        return NULL;

    float *pooled = g_new(float, texts **width);
    for (size_t t = 0; t < texts; t++)
        pooling_apply(pooling, values + t * vectors * *width, vectors, *width, pooled + t * *width);
    return pooled;
}

static OrtValue *run(const Network *network, const int64_t *tokens, size_t texts, size_t length,
                     fire_error **err)
{
    g_autoptr(GPtrArray) inputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)ort()->ReleaseValue);
    for (Input input = 0; input < network->inputs; input++) {
        OrtValue *tensor = new_input(network, input, tokens, texts, length, err);
        if (!tensor)
            return NULL;
        g_ptr_array_add(inputs, tensor);
    }

    g_autoptr(OrtValue) output = NULL;
    const char *output_name = network->output_name;
    if (!ort_ok(ort()->Run(network->session, NULL, input_names,
                           (const OrtValue *const *)inputs->pdata, inputs->len, &output_name, 1,
                           &output),
                err))
        return NULL;
    return g_steal_pointer(&output);
}

float *network_run(const Network *network, const int64_t *tokens, size_t texts, size_t length,
                   Pooling pooling, size_t *width, fire_error **err)
{
    g_autoptr(OrtValue) output = run(network, tokens, texts, length, err);
    return output ? pool_output(output, texts, pooling, width, err) : NULL;
}
