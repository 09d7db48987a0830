// Finds HTML's named entities for gumbo, in a table that tables.mjs makes from gumbo's own list.

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/// The longest is `CounterClockwiseContourIntegral;`.
enum { name_size = 33 };

#include "entity_table.h"

static int compare_names(const void* left, const void* right) { return strcmp(left, right); }

/// Gives the end of the longest name that the text starts with, and its one or two characters.
const char* match_entity(const char* text, const char* end, int* first, int* second) {
    char name[name_size] = {0};
    int length = 0;
    for (; length < name_size - 1 && text + length < end; ++length) {
        if (length > 0 && !isalnum((unsigned char)name[length - 1])) break;
        name[length] = text[length];
    }
    for (; length > 0; name[--length] = 0) {
        const char* found = bsearch(name, names, sizeof names / name_size, name_size, compare_names);
        if (found == NULL) continue;
        *first = firsts[(found - *names) / name_size];
        *second = seconds[(found - *names) / name_size];
        return text + strlen(found);
    }
    return NULL;
}
