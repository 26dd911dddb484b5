// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/liverecording.h"

#include "model/base/error.h"
#include "model/files/outputfile.h"
#include "model/formats/companion/companionfile.h"
#include "model/formats/companion/notefile.h"
#include "model/live/commandlog.h"

#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

void copyBeginning(const QString& path, qint64 size, OutputFile& to)
{
    QFile from(path);
    if (!from.open(QIODevice::ReadOnly))
        throw Error(u"Cannot read %1: %2."_s.arg(path, from.errorString()));
    while (from.pos() < size) {
        const QByteArray chunk = from.read(std::min(size - from.pos(), qint64(1) << 20));
        if (chunk.isEmpty())
            throw Error(u"%1 cannot be read to its end."_s.arg(path));
        to.write(chunk);
    }
    to.sync();
}

/// Neither of the target's two files is replaced until both copies are whole. Throws Error.
void copyRecording(const RecordingState& recording, const QString& target)
{
    refuseStream(target);
    OutputFile copy(target, OutputFile::Recording);
    copyBeginning(recording.path, recording.size, copy);
    const QString companion = companion::pathFor(recording.path);
    if (recording.companionSize == 0 && !QFile::exists(companion))
        return copy.commit();
    const QString replaced = companion::pathFor(target);
    OutputFile companionCopy(replaced, OutputFile::Recording);
    copyBeginning(companion, recording.companionSize, companionCopy);
    copyLaterNotes(companion, recording.companionSize, companionCopy);
    companionCopy.sync();
    // The user was asked only about a recording of this name, and not about another run's notes.
    const bool isAnothers = QFile::exists(target)
        ? !companion::noteLinesIn(companion).contains(companion::noteLinesIn(replaced))
        : !companion::whyKept(target).isEmpty();
    if (isAnothers)
        companion::setAside(replaced);
    copy.commit();
    companionCopy.commit();
}

/// Throws Error.
void copyLog(const QString& log, const QString& target)
{
    OutputFile copy(target, OutputFile::Recording);
    copyBeginning(log, QFileInfo(log).size(), copy);
    // The user was not asked about this name.
    if (QFile::exists(target))
        companion::setAside(target);
    copy.commit();
}

} // namespace

LiveRecording::LiveRecording(RecordingState state, QObject* parent)
    : QObject(parent)
    , m_state(std::move(state))
{
}

LiveRecording::~LiveRecording()
{
    for (Task& copier : m_copiers)
        copier.finish();
}

void LiveRecording::saveAs(const QString& target)
{
    m_copiers.emplace_back([this, state = m_state, edits = m_edits, log = log(), target] {
        QString failure;
        try {
            copyRecording(state, target);
            if (!log.isEmpty())
                copyLog(log, CommandLog::pathBeside(target));
        } catch (const Error& error) {
            failure = error.message();
        }
        QMetaObject::invokeMethod(
            this, [this, target, size = state.size, edits, failure] { finishSaving(target, size, edits, failure); });
    });
}

void LiveRecording::finishSaving(const QString& target, qint64 size, int edits, const QString& failure)
{
    ++m_finishedCopies;
    if (failure.isEmpty()) {
        m_savedSize = std::max(m_savedSize, size);
        m_savedEdits = std::max(m_savedEdits, edits);
        emit saved(target);
    } else {
        emit saveFailed(u"The recording is not saved. "_s + failure);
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
    QFile::remove(CommandLog::pathBeside(path()));
    companion::removeRecording(path());
    deleteLater();
}

void LiveRecording::takeLog(const QString& file)
{
    if (m_isClosed || !QFile::rename(file, CommandLog::pathBeside(path())))
        return;
    countEdit();
    emit logAdded();
}

QString LiveRecording::log() const
{
    const QString beside = CommandLog::pathBeside(path());
    return QFile::exists(beside) ? beside : QString();
}

void LiveRecording::update(const RecordingState& state)
{
    const RecordingState before = std::exchange(m_state, state);
    if (state.problems != before.problems)
        emit problemsChanged();
    if (state.size != before.size || state.companionSize != before.companionSize)
        emit grown();
    if (state.hasEnded && !before.hasEnded)
        emit ended();
}

} // namespace nnscope
