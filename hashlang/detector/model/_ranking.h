/* Part of _kernel.c: what ranking.py does. */

/* The labels of the highest values that are not negative, best first, and the first among equals. */
static Py_ssize_t highest(const double *values, Py_ssize_t size, Py_ssize_t top, Py_ssize_t *labels) {
    Py_ssize_t count = 0;
    double bar = -0.5;
    for (Py_ssize_t label = 0; label < size; label++) {
        if (!(values[label] > bar)) continue;
        Py_ssize_t at = count < top ? count++ : top - 1;
        for (; at && values[labels[at - 1]] < values[label]; at--) labels[at] = labels[at - 1];
        labels[at] = label;
        if (count == top) bar = values[labels[top - 1]];
    }
    return count;
}

static PyObject *candidates_of(const double *values, PyObject *languages, Py_ssize_t top, Py_ssize_t *labels,
                               PyTypeObject *type) {
    Py_ssize_t count = highest(values, PyTuple_Size(languages), top, labels);
    newfunc new_tuple = (newfunc)PyType_GetSlot(&PyTuple_Type, Py_tp_new);
    PyObject *candidates = PyTuple_New(count);
    for (Py_ssize_t at = 0; candidates && at < count; at++) {
        PyObject *chance = PyFloat_FromDouble(values[labels[at]]);
        PyObject *pair = chance ? PyTuple_Pack(2, PyTuple_GetItem(languages, labels[at]), chance) : NULL;
        PyObject *given = pair ? PyTuple_Pack(1, pair) : NULL;
        PyObject *candidate = given ? new_tuple(type, given, NULL) : NULL;
        Py_XDECREF(chance), Py_XDECREF(pair), Py_XDECREF(given);
        if (!candidate) return Py_DECREF(candidates), NULL;
        PyObject_GC_UnTrack(candidate); /* a name and a number make no cycle, and a million of them slow collections */
        PyTuple_SetItem(candidates, at, candidate);
    }
    return candidates;
}

/* Per row of doubles, a tuple of the `top` likeliest languages as named tuples of `type`. */
static PyObject *rank(PyObject *module, PyObject *arguments) {
    Py_buffer values;
    PyObject *languages;
    PyTypeObject *type;
    Py_ssize_t top;
    if (!PyArg_ParseTuple(arguments, "y*O!nO", &values, &PyTuple_Type, &languages, &top, &type)) return NULL;
    Py_ssize_t size = PyTuple_Size(languages), count = values.len / sizeof(double) / size;
    Py_ssize_t *labels = PyMem_Malloc(size * sizeof *labels);
    PyObject *rows = labels ? PyList_New(count) : PyErr_NoMemory();
    for (Py_ssize_t row = 0; rows && row < count; row++) {
        PyObject *found = candidates_of((double *)values.buf + row * size, languages, top, labels, type);
        if (found) PyList_SetItem(rows, row, found);
        else Py_CLEAR(rows);
    }
    PyMem_Free(labels);
    PyBuffer_Release(&values);
    return rows;
}
