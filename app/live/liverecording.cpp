// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/liverecording.h"

#include <QFile>
#include <QSaveFile>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Returns the cause of a failure. The target is replaced only once the copy is whole.
QString copyRecording(const QString& path, qint64 size, const QString& target)
{
    QFile from(path);
    QSaveFile to(target);
    if (!from.open(QIODevice::ReadOnly))
        return from.errorString();
    if (!to.open(QIODevice::WriteOnly))
        return to.errorString();
    while (from.pos() < size) {
        const QByteArray chunk = from.read(std::min(size - from.pos(), qint64(1) << 20));
        if (chunk.isEmpty())
            return u"the recording cannot be read to its end"_s;
        if (to.write(chunk) != chunk.size())
            return to.errorString();
    }
    return to.commit() ? QString() : to.errorString();
}

} // namespace

LiveRecording::LiveRecording(RecordingState state, QObject* parent)
    : QObject(parent)
    , m_state(std::move(state))
{
}

void LiveRecording::saveAs(const QString& target)
{
    m_copiers.emplace_back([this, path = path(), size = m_state.size, target] {
        const QString failure = copyRecording(path, size, target);
        QMetaObject::invokeMethod(this, [this, target, size, failure] { finishSaving(target, size, failure); });
    });
}

void LiveRecording::finishSaving(const QString& target, qint64 size, const QString& failure)
{
    ++m_finishedCopies;
    if (failure.isEmpty()) {
        m_savedSize = std::max(m_savedSize, size);
        emit saved(target);
    } else {
        emit saveFailed(u"Cannot save the recording as %1: %2."_s.arg(target, failure));
    }
    discardIfClosed();
}

void LiveRecording::close()
{
    if (!std::exchange(m_isClosed, true))
        emit closed();
    discardIfClosed();
}

void LiveRecording::discardIfClosed()
{
    if (!m_isClosed || m_finishedCopies < m_copiers.size())
        return;
    QFile::remove(path());
    deleteLater();
}

void LiveRecording::update(const RecordingState& state)
{
    const RecordingState before = std::exchange(m_state, state);
    if (state.problems != before.problems)
        emit problemsChanged();
    if (state.size != before.size)
        emit grown();
    if (state.hasEnded && !before.hasEnded)
        emit ended();
}

} // namespace nnscope
