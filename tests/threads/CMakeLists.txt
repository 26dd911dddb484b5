# SPDX-License-Identifier: GPL-3.0-or-later
add_executable(test-threads tst_threads.cpp visibleposting.cpp ../support/streamwriter.cpp ../support/synthetic.cpp)
nnscope_use_qt(test-threads)
target_link_libraries(test-threads PRIVATE nnscope_model Qt6::Test)
add_test(NAME threads COMMAND test-threads)

# The calls into Qt 6.4 by which our threads meet. See visibleposting.h.
function(nnscope_wrap name symbol)
    target_compile_definitions(test-threads PRIVATE NNSCOPE_QT_${name}="${symbol}")
    target_link_options(test-threads PRIVATE LINKER:--wrap=${symbol})
endfunction()
nnscope_wrap(INVOKE _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
nnscope_wrap(ACTIVATE _ZN11QMetaObject8activateEP7QObjectPKS_iPPv)
nnscope_wrap(START _ZN7QThread5startENS_8PriorityE)
nnscope_wrap(SUBMIT _ZN11QThreadPool5startESt8functionIFvvEEi)
nnscope_wrap(WAIT _ZN7QThread4waitE14QDeadlineTimer)
