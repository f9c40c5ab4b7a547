/* Part of _kernel.c: hashing a bag as buckets.py does, and summing its weights as weights.py does. */

#define BASE 0x9E3779B1u
#define PAD 3
#define FEATURES_PER_BYTE 8
#define SPREAD 255u        /* in place of a count: the bucket's weights have a row of their own */
#define ROWS_PER_FLUSH 252 /* so many bytes cannot overflow 16 bits */
#define AHEAD 8

#if defined(__GNUC__)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address)
#endif

typedef struct {
    uint32_t *places; /* per bucket: its first entry or its row, times 256, plus its count */
    const uint8_t *gaps;
    const int8_t *weights;
    int8_t *rows;
    Py_ssize_t bits, columns, stride, frequent;
    Py_buffer buffers[4];
} Table;

#define TABLE_FORMAT "w*y*y*w*nnnn"
#define TABLE_FIELDS(t) \
    t.buffers, t.buffers + 1, t.buffers + 2, t.buffers + 3, &t.bits, &t.columns, &t.stride, &t.frequent

/* The caller has checked the sizes, and that no place lies beyond the entries. */
static void open_table(Table *table) {
    table->places = table->buffers[0].buf, table->gaps = table->buffers[1].buf;
    table->weights = table->buffers[2].buf, table->rows = table->buffers[3].buf;
}

static void close_table(Table *table) {
    for (int at = 0; at < 4; at++) PyBuffer_Release(table->buffers + at);
}

static uint32_t byte_code[256], folded_code[256], shape_code[256];
static uint8_t in_word[256];

static uint32_t scramble(uint32_t value) {
    value += 1;
    value = (value ^ value >> 16) * 0x85EBCA6Bu;
    value = (value ^ value >> 13) * 0xC2B2AE35u;
    return value ^ value >> 16;
}

static void fill_codes(void) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        int upper = byte >= 'A' && byte <= 'Z', digit = byte >= '0' && byte <= '9';
        in_word[byte] = upper || digit || (byte >= 'a' && byte <= 'z') || byte == '_' || byte > 127;
        byte_code[byte] = scramble(byte);
        folded_code[byte] = scramble(256 + byte + 32 * upper);
        shape_code[byte] = scramble(512 + (upper ? 'A' : digit ? '0' : in_word[byte] ? 'a' : byte));
    }
}

#define ADD(hash)                                         \
    do {                                                  \
        uint32_t bucket = (uint32_t)(hash) >> shift;      \
        uint64_t held = seen[bucket >> 6];                \
        buckets[count] = bucket;                          \
        count += ~held >> (bucket & 63) & 1;              \
        seen[bucket >> 6] = held | 1ull << (bucket & 63); \
    } while (0)

/* `seen` has a bit per bucket, and is all zero before and after. */
static Py_ssize_t distinct_buckets(const uint8_t *data, Py_ssize_t size, int shift, uint64_t *seen, uint32_t *buckets,
                                   uint32_t *words, uint32_t *shapes) {
    Py_ssize_t count = 0, tokens = 0;
    for (Py_ssize_t at = 0; at < size - PAD; at++) {
        uint32_t pair = byte_code[data[at]] * BASE + byte_code[data[at + 1]];
        ADD(pair);
        ADD(pair * BASE + byte_code[data[at + 2]]);
    }
    /* Without branches, since no processor can foresee where a word ends. A space is written past the last token. */
    uint32_t word = 0, power = 0, shape = 0, was_in_word = 0;
    for (Py_ssize_t at = 0; at < size; at++) {
        uint32_t byte = data[at], goes_on = in_word[byte] & was_in_word, kept = 0 - goes_on;
        power = (power * BASE & kept) | (goes_on ^ 1);
        words[tokens - goes_on] = word = (word & kept) + folded_code[byte] * power;
        shapes[tokens - goes_on] = shape = (shape & kept) | (shape_code[byte] & ~kept);
        tokens += (goes_on ^ 1) & (byte != ' ');
        was_in_word = in_word[byte];
    }
    for (; tokens >= 4; tokens--, words++, shapes++) {
        uint32_t two = (shapes[0] * BASE + shapes[1]) * BASE;
        ADD(words[0]);
        ADD(words[0] * BASE + words[1]);
        ADD(two + shapes[2]);
        ADD((two + shapes[2]) * BASE + shapes[3]);
        ADD((words[0] * BASE + shapes[1]) * BASE + shapes[2]);
        ADD(two + words[2]);
    }
    for (Py_ssize_t at = 0; at < count; at++) seen[buckets[at] >> 6] = 0;
    return count;
}

VECTORISED static void add_rows(const Table *table, const uint32_t *rows, Py_ssize_t count, int16_t *__restrict partial,
                                int32_t *__restrict totals) {
    const Py_ssize_t stride = table->stride;
#define ROW(at) (table->rows + rows[at] * stride)
    for (Py_ssize_t at = 0; at < count;) {
        const Py_ssize_t end = Py_MIN(at + ROWS_PER_FLUSH, count);
        memset(partial, 0, stride * sizeof *partial);
        for (; at + 4 <= end; at += 4) {
            for (Py_ssize_t next = at + AHEAD; next < Py_MIN(at + AHEAD + 4, count); next++)
                for (Py_ssize_t line = 0; line < stride; line += 64) PREFETCH(ROW(next) + line);
            const int8_t *a = ROW(at), *b = ROW(at + 1), *c = ROW(at + 2), *d = ROW(at + 3);
            for (Py_ssize_t column = 0; column < stride; column++)
                partial[column] += a[column] + b[column] + c[column] + d[column];
        }
        for (; at < end; at++)
            for (Py_ssize_t column = 0; column < stride; column++) partial[column] += ROW(at)[column];
        for (Py_ssize_t column = 0; column < table->columns; column++) totals[column] += partial[column];
    }
}

#define ADD_ENTRIES(place, sums)                                                           \
    for (size_t at = (place) >> 8, end = at + ((place) & 255), column = 0; at < end; at++) \
        if ((column += gaps[at]) < columns) (sums)[column] += weights[at]

static void add_buckets(const Table *table, uint32_t *buckets, Py_ssize_t count, uint32_t *rows, int16_t *partial,
                        int32_t *totals) {
    const uint8_t *gaps = table->gaps;
    const int8_t *weights = table->weights;
    const size_t columns = table->columns;
    Py_ssize_t row_count = 0, sparse_count = 0;
    for (Py_ssize_t at = 0; at < count; at++) buckets[at] = table->places[buckets[at]];
    for (Py_ssize_t at = 0; at < count; at++) {
        uint32_t place = buckets[at];
        rows[row_count] = place >> 8, buckets[sparse_count] = place;
        row_count += (place & 255) == SPREAD, sparse_count += (place & 255) - 1 < SPREAD - 1;
    }
    for (Py_ssize_t at = 0; at < sparse_count; at++) {
        PREFETCH(gaps + (buckets[at] >> 8));
        PREFETCH(weights + (buckets[at] >> 8));
    }
    add_rows(table, rows, row_count, partial, totals);
    for (Py_ssize_t number = 0; number < sparse_count; number++) ADD_ENTRIES(buckets[number], totals);
}

typedef struct {
    char *bytes;
    Py_ssize_t size;
} Bag;

/* `bags` has room for those of the tuple, whose items cannot be looked up once the lock is released. */
static int add_bags(const Table *table, PyObject *tuple, Bag *bags, int32_t *totals) {
    const Bag *end = bags + PyTuple_Size(tuple);
    Py_ssize_t longest = 0, work = 0;
    for (Bag *bag = bags; bag < end; bag++) {
        if (PyBytes_AsStringAndSize(PyTuple_GetItem(tuple, bag - bags), &bag->bytes, &bag->size) < 0) return -1;
        longest = Py_MAX(longest, bag->size), work += bag->size;
    }
    const Py_ssize_t room = longest + 2 * PAD, most = FEATURES_PER_BYTE * room;
    const Py_ssize_t seen_words = (1 << table->bits) / 64 + 1;
    const int shift = 32 - (int)table->bits;
    uint64_t *seen = PyMem_Malloc(seen_words * 8 + 2 * most * 4 + table->stride * 2 + room);
    if (!seen) return PyErr_NoMemory(), -1;
    uint32_t *buckets = (uint32_t *)(seen + seen_words), *spare = buckets + most;
    int16_t *partial = (int16_t *)(spare + most);
    uint8_t *padded = memset(partial + table->stride, 0, PAD);

    PyThreadState *state = work < UNLOCKED_BAG_BYTES ? NULL : PyEval_SaveThread();
    memset(seen, 0, seen_words * 8);
    for (const Bag *bag = bags; bag < end; bag++, totals += table->columns + 1) {
        const Py_ssize_t size = bag->size;
        memcpy(padded + PAD, bag->bytes, size);
        memset(padded + PAD + size, 0, PAD);
        Py_ssize_t count = distinct_buckets(padded, size + 2 * PAD, shift, seen, buckets, spare, spare + room);
        add_buckets(table, buckets, count, spare, partial, totals);
        totals[table->columns] = (int32_t)count;
    }
    if (state) PyEval_RestoreThread(state);
    PyMem_Free(seen);
    return 0;
}

/* Adds each bag's weights to its row of `totals`, whose last column gets the number of its buckets. */
static PyObject *add_up(PyObject *module, PyObject *arguments) {
    PyObject *given;
    Py_buffer totals;
    Table table;
    if (!PyArg_ParseTuple(arguments, "Ow*" TABLE_FORMAT, &given, &totals, TABLE_FIELDS(table))) return NULL;
    open_table(&table);
    PyObject *tuple = PySequence_Tuple(given); /* which no other thread can change */
    Bag *bags = tuple ? PyMem_Calloc(PyTuple_Size(tuple) + 1, sizeof *bags) : NULL;
    if (tuple && !bags) PyErr_NoMemory();
    int status = bags ? add_bags(&table, tuple, bags, totals.buf) : -1;
    PyMem_Free(bags);
    Py_XDECREF(tuple);
    PyBuffer_Release(&totals);
    close_table(&table);
    return status < 0 ? NULL : Py_NewRef(Py_None);
}

/* Gives each frequent bucket a row, as rows add up faster. The table must not be in use yet. */
static PyObject *spread(PyObject *module, PyObject *arguments) {
    Table table;
    if (!PyArg_ParseTuple(arguments, TABLE_FORMAT, TABLE_FIELDS(table))) return NULL;
    open_table(&table);
    const uint8_t *gaps = table.gaps;
    const int8_t *weights = table.weights;
    const size_t columns = table.columns;
    uint32_t row = 0;
    for (uint32_t *place = table.places; place < table.places + ((size_t)1 << table.bits); place++)
        if ((*place & 255) > table.frequent) {
            ADD_ENTRIES(*place, table.rows + row * table.stride);
            *place = row++ << 8 | SPREAD;
        }
    close_table(&table);
    return Py_NewRef(Py_None); /* Py_RETURN_NONE of Python 3.12's headers is wrong on 3.11 */
}
