/* Hands out the functions behind numpy's ndarray.sort(), so that no interpreter is on the clock. */
#include <Python.h>
#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>

/* Starts the interpreter that build.py ran in. Returns 0, or -1 after printing why not. */
static int start(void) {
    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.install_signal_handlers = 0;
    PyConfig_SetBytesString(&config, &config.program_name, INTERPRETER);
    PyStatus status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
    import_array1(-1);
    return 0;
}

/* The default sort for a dtype such as "int32", or NULL. */
PyArray_SortFunc *numpy_sort(const char *dtype) {
    if (!Py_IsInitialized() && start() < 0) return NULL;
    PyArray_Descr *descr;
    PyObject *name = PyUnicode_FromString(dtype);
    int known = name && PyArray_DescrConverter(name, &descr);
    Py_XDECREF(name);
    return known ? PyDataType_GetArrFuncs(descr)->sort[NPY_QUICKSORT] : NULL;
}
