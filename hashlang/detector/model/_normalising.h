/* Part of _kernel.c: what text.py's as_typed, normalise and is_binary do, except for colour codes. */

typedef struct {
    Py_ssize_t characters, probe;
    int as_typed;
    double most_share;
} Reading;

typedef struct {
    char *normal;
    Py_ssize_t size;
    int kind, is_binary; /* `kind` is the bytes per character: 1 for Latin-1, else 4 */
} Text;

static inline Py_UCS4 character(int kind, const char *text, Py_ssize_t at) {
    return kind == 1 ? ((const Py_UCS1 *)text)[at] : ((const Py_UCS4 *)text)[at];
}

static inline void put(int kind, char *text, Py_ssize_t at, Py_UCS4 c) {
    if (kind == 1) ((Py_UCS1 *)text)[at] = (Py_UCS1)c;
    else ((Py_UCS4 *)text)[at] = c;
}

static inline int is_space(Py_UCS4 c) {
    if (c < 0x85) return (c >= '\t' && c <= '\r') || (c >= 0x1C && c <= ' ');
    return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 ||
           c == 0x202F || c == 0x205F || c == 0x3000;
}

static inline Py_ssize_t find(int kind, const char *text, Py_ssize_t at, Py_ssize_t end, char wanted) {
    if (kind == 1) {
        const char *found = memchr(text + at, wanted, end - at);
        return found ? found - text : end;
    }
    while (at < end && character(kind, text, at) != (Py_UCS4)wanted) at++;
    return at;
}

#define NORMAL(at) character(kind, normal, at)
#define MOVE(to, from, count) memmove(normal + (to) * kind, normal + (from) * kind, (count) * kind)

/* Inlined once for each width of characters. The text only ever moves towards its start. */
static inline Py_ALWAYS_INLINE void normalise_text(const int kind, Text *text, const Reading *reading) {
    const Py_ssize_t given = text->size;
    char *normal = text->normal;
    if (reading->as_typed)
        for (Py_ssize_t at = 0; at < given; at++) {
            Py_UCS4 c = NORMAL(at);
            put(kind, normal, at, c == 0xA0 ? ' ' : c >= 0xD800 && c <= 0xDFFF ? 0xFFFD : c);
        }

    Py_ssize_t written = 0, size = 0, indent = 0, feed = -1;
    for (Py_ssize_t start = given && NORMAL(0) == 0xFEFF, next; start < given; start = next) {
        if (feed < start) feed = find(kind, normal, start, given, '\n');
        Py_ssize_t end = find(kind, normal, start, feed, '\r');
        next = end + 1 + (end + 1 == feed);
        while (end > start && is_space(NORMAL(end - 1))) end--;
        if (end > start) {
            MOVE(written, start, end - start);
            Py_ssize_t shared = 0;
            if (!size) indent = end - start;
            while (shared < indent && (NORMAL(shared) == ' ' || NORMAL(shared) == '\t') &&
                   NORMAL(written + shared) == NORMAL(shared))
                shared++;
            indent = shared, written += end - start, size = written + 1;
        }
        if (size) put(kind, normal, written++, '\n');
    }
    if (indent) {
        written = 0;
        for (Py_ssize_t start = 0, next; start < size; start = next) {
            next = find(kind, normal, start, size, '\n') + 1;
            if (next - start > 1) start += indent;
            MOVE(written, start, next - start);
            written += next - start;
        }
        size = written;
    }

    text->size = Py_MIN(size, reading->characters);
    const Py_ssize_t probed = Py_MIN(text->size, reading->probe);
    uint32_t controls = 0;
    for (Py_ssize_t at = 0; at < probed; at++) {
        Py_UCS4 c = NORMAL(at);
        controls += (c <= 6) | (c - 0x0E <= 0x19 - 0x0E) | (c - 0x1C <= 3);
    }
    volatile double share = reading->most_share * probed; /* rounded before it is added to, as in Python */
    text->is_binary = controls && (controls > 1 + share || find(kind, normal, 0, probed, 0) < probed);
}

VECTORISED static void normalise_texts(Text *texts, Py_ssize_t count, const Reading *reading) {
    for (Text *text = texts; text < texts + count; text++)
        if (text->kind == 1) normalise_text(1, text, reading);
        else normalise_text(4, text, reading);
}

static int copy_in(PyObject *given, Text *text) {
    if ((text->size = PyUnicode_GetLength(given)) < 0) return -1;
    PyObject *narrow = PyUnicode_AsLatin1String(given);
    if (!narrow) {
        PyErr_Clear();
        text->kind = 4, text->normal = (char *)PyUnicode_AsUCS4Copy(given);
        return text->normal ? 0 : -1;
    }
    text->kind = 1, text->normal = PyMem_Malloc(text->size + 1); /* either copy has room for a last line feed */
    if (text->normal) memcpy(text->normal, PyBytes_AsString(narrow), text->size);
    Py_DECREF(narrow);
    return text->normal ? 0 : (PyErr_NoMemory(), -1);
}

static PyObject *copy_out(const Text *text) {
    if (text->kind == 1) return PyUnicode_DecodeLatin1(text->normal, text->size, NULL);
    int order = PY_LITTLE_ENDIAN ? -1 : 1; /* or a leading U+FEFF would be dropped */
    return PyUnicode_DecodeUTF32(text->normal, 4 * text->size, "surrogatepass", &order);
}

/* Each text of a tuple in its normal form, or `empty`, or `binary`. */
static PyObject *normalise(PyObject *module, PyObject *arguments) {
    PyObject *given, *empty, *binary;
    Reading reading;
    if (!PyArg_ParseTuple(arguments, "O!npndOO", &PyTuple_Type, &given, &reading.characters, &reading.as_typed,
                          &reading.probe, &reading.most_share, &empty, &binary))
        return NULL;
    Py_ssize_t count = PyTuple_Size(given), ready = 0, work = 0;
    Text *texts = PyMem_Calloc(count + 1, sizeof *texts);
    if (!texts) return PyErr_NoMemory();
    for (; ready < count && copy_in(PyTuple_GetItem(given, ready), texts + ready) == 0; ready++)
        work += texts[ready].size;
    PyObject *found = ready == count ? PyList_New(count) : NULL;
    if (found) {
        PyThreadState *state = work < UNLOCKED_CHARACTERS ? NULL : PyEval_SaveThread();
        normalise_texts(texts, count, &reading);
        if (state) PyEval_RestoreThread(state);
    }
    for (Text *text = texts; text < texts + ready; PyMem_Free(text++->normal)) {
        if (!found) continue;
        PyObject *each = text->size <= 0 ? Py_NewRef(empty) : text->is_binary ? Py_NewRef(binary) : copy_out(text);
        if (each) PyList_SetItem(found, text - texts, each);
        else Py_CLEAR(found);
    }
    PyMem_Free(texts);
    return found;
}
