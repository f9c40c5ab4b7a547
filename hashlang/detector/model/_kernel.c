/* The detector's inner loops. They are optional, as Python gives the same results.
 * They use only the stable ABI, so one wheel serves every Python from 3.11 (see setup.py).
 * Nothing that two calls share is written to, so long calls run without the interpreter's lock. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

/* With less work than this, winning the lock back takes longer than the work. */
#define UNLOCKED_CHARACTERS 32768
#define UNLOCKED_BAG_BYTES 2048

#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && defined(__GLIBC__)
#define VECTORISED __attribute__((target_clones("avx2", "default"), optimize("O3")))
#else
#define VECTORISED
#endif

#include "_normalising.h"
#include "_ranking.h"
#include "_summing.h"

static PyMethodDef methods[] = {{"normalise", normalise, METH_VARARGS, NULL},
                                {"add_up", add_up, METH_VARARGS, NULL},
                                {"spread", spread, METH_VARARGS, NULL},
                                {"rank", rank, METH_VARARGS, NULL},
                                {NULL}};
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_kernel", NULL, -1, methods};

PyMODINIT_FUNC PyInit__kernel(void) {
    fill_codes();
    PyObject *module = PyModule_Create(&definition);
#ifdef Py_GIL_DISABLED
    if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
    return module;
}
