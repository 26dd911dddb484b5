// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/recordingtab.h"

#include "app/live/liverecording.h"
#include "model/formats/neighbours.h"
#include "model/text/format.h"

#include <QCloseEvent>
#include <QFileDialog>
#include <QMessageBox>

using namespace Qt::StringLiterals;

namespace nnscope {

RecordingTab::RecordingTab(LiveRecording& recording)
    : m_recording(recording)
{
    setWindowTitle(recording.title());
    for (const auto signal : {&LiveRecording::grown, &LiveRecording::ended})
        connect(&recording, signal, this, &RecordingTab::describeState);
    connect(&recording, &LiveRecording::saved, this, &RecordingTab::describeState);
    connect(&document(), &Document::noteEdited, this, [this] {
        m_recording.countEdit();
        describeState();
    });
    describeState();
    connect(&recording, &LiveRecording::saveFailed, this, [this] { m_closing = Closing::NotAsked; });
    connect(&recording, &LiveRecording::saved, this, [this] {
        if (m_closing == Closing::AwaitsCopy) {
            m_closing = Closing::Agreed;
            emit readyToClose();
        }
    });
}

bool RecordingTab::isUnsaved() const
{
    return m_recording.isUnsaved();
}

bool RecordingTab::isLive() const
{
    return m_recording.isLive();
}

void RecordingTab::describeState()
{
    QStringList parts{isLive() ? u"recording"_s : u"finished"_s, formatBytes(m_recording.state().size),
                      isUnsaved() ? u"unsaved"_s : u"kept in a file"_s};
    if (m_recording.state().hasLoss())
        parts << u"data lost"_s;
    setAccessibleDescription(parts.join(u", "));
}

void RecordingTab::showEvent(QShowEvent* event)
{
    if (loader().paths().isEmpty()) {
        openRecording(m_recording.path());
        connect(&m_recording, &LiveRecording::grown, &loader(), &TraceLoader::notifyGrown);
        connect(&m_recording, &LiveRecording::ended, &loader(), &TraceLoader::endLive);
        if (!isLive())
            loader().endLive();
        connect(&m_recording, &LiveRecording::logAdded, this, &RecordingTab::joinLog);
        joinLog();
    }
    TraceTab::showEvent(event);
}

void RecordingTab::joinLog()
{
    if (const QString log = m_recording.log(); !log.isEmpty() && mayHoldProfile(log))
        add({log});
}

bool RecordingTab::askToSave()
{
    const QString path =
        QFileDialog::getSaveFileName(window(), u"Save Recording As"_s, QFileInfo(m_recording.path()).fileName(),
                                     u"Captures (*.bin);;All files (*)"_s);
    if (!path.isEmpty())
        m_recording.saveAs(path);
    return !path.isEmpty();
}

void RecordingTab::closeEvent(QCloseEvent* event)
{
    if (std::exchange(m_closing, Closing::NotAsked) != Closing::Agreed && isUnsaved()) {
        const auto answer =
            QMessageBox::question(window(), u"Close Recording"_s, u"This recording has data that is not saved."_s,
                                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
        // The tab stays until the copy is whole, so that a failure loses nothing.
        if (answer == QMessageBox::Save && askToSave())
            m_closing = Closing::AwaitsCopy;
        if (answer != QMessageBox::Discard)
            return event->ignore();
    }
    m_recording.close();
}

} // namespace nnscope
