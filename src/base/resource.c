#include "base/resource.h"

#include <string.h>

const Resource *resource_find(const char *path)
{
    for (const Resource *resource = embedded_resources; resource->path; resource++)
        if (strcmp(resource->path, path) == 0)
            return resource;
    return NULL;
}

const char *resource_text(const char *path)
{
    const Resource *resource = resource_find(path);
    return resource ? resource->text : NULL;
}
