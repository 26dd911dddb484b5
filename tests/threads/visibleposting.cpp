// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/threads/visibleposting.h"

#include <QThreadPool>

#include <mutex>

// Qt allocates and frees on any thread, behind its own locks.
extern "C" const char* __tsan_default_options()
{
    return "ignore_interceptors_accesses=1";
}

namespace nnscope::test {
namespace {

std::recursive_mutex postingLock;

void passThroughLock()
{
    const std::lock_guard lock(postingLock);
}

} // namespace

bool VisiblePosting::notify(QObject* receiver, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::MetaCall)
        passThroughLock();
    const bool isHandled = QCoreApplication::notify(receiver, event);
    // The last thing that a thread does, after it has said that it is finished.
    if (type == QEvent::DeferredDelete)
        passThroughLock();
    return isHandled;
}

using Invoke = bool(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*);
Invoke realInvoke asm("__real_" NNSCOPE_QT_INVOKE), wrappedInvoke asm("__wrap_" NNSCOPE_QT_INVOKE);

bool wrappedInvoke(QObject* receiver, QtPrivate::QSlotObjectBase* call, Qt::ConnectionType type, void* result)
{
    const std::lock_guard lock(postingLock);
    return realInvoke(receiver, call, type, result);
}

using Activate = void(QObject*, const QMetaObject*, int, void**);
Activate realActivate asm("__real_" NNSCOPE_QT_ACTIVATE), wrappedActivate asm("__wrap_" NNSCOPE_QT_ACTIVATE);

// The main thread queues no signals, and its slots may wait for other threads.
void wrappedActivate(QObject* sender, const QMetaObject* type, int signal, void** arguments)
{
    std::unique_lock lock(postingLock, std::defer_lock);
    if (QThread::currentThread() != QCoreApplication::instance()->thread())
        lock.lock();
    realActivate(sender, type, signal, arguments);
}

using Start = void(QThread*, QThread::Priority);
Start realStart asm("__real_" NNSCOPE_QT_START), wrappedStart asm("__wrap_" NNSCOPE_QT_START);

void wrappedStart(QThread* thread, QThread::Priority priority)
{
    QObject::connect(thread, &QThread::finished, passThroughLock);
    realStart(thread, priority);
}

using Submit = void(QThreadPool*, std::function<void()>, int);
Submit realSubmit asm("__real_" NNSCOPE_QT_SUBMIT), wrappedSubmit asm("__wrap_" NNSCOPE_QT_SUBMIT);

void wrappedSubmit(QThreadPool* pool, std::function<void()> work, int priority)
{
    const std::lock_guard lock(postingLock);
    realSubmit(
        pool,
        [work = std::move(work)] {
            passThroughLock();
            work();
        },
        priority);
}

using Wait = bool(QThread*, QDeadlineTimer);
Wait realWait asm("__real_" NNSCOPE_QT_WAIT), wrappedWait asm("__wrap_" NNSCOPE_QT_WAIT);

bool wrappedWait(QThread* thread, QDeadlineTimer deadline)
{
    const bool hasFinished = realWait(thread, deadline);
    passThroughLock();
    return hasFinished;
}

} // namespace nnscope::test
