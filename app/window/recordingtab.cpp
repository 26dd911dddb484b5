// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/recordingtab.h"

#include "app/live/liverecording.h"

#include <QCloseEvent>
#include <QFileDialog>
#include <QMessageBox>

using namespace Qt::StringLiterals;

namespace nnscope {

RecordingTab::RecordingTab(LiveRecording& recording)
    : m_recording(recording)
{
    openRecording(recording.path(), recording.title());
    connect(&recording, &LiveRecording::grown, &loader(), &TraceLoader::notifyGrown);
    connect(&recording, &LiveRecording::ended, &loader(), &TraceLoader::endLive);
    if (!recording.isLive())
        loader().endLive();

    connect(&recording, &LiveRecording::saveFailed, this, [this] { m_closing = Closing::NotAsked; });
    connect(&recording, &LiveRecording::saved, this, [this] {
        if (m_closing == Closing::AwaitsCopy) {
            m_closing = Closing::Copied;
            emit readyToClose();
        }
    });
}

bool RecordingTab::isUnsaved() const
{
    return m_recording.isUnsaved();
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
    if (std::exchange(m_closing, Closing::NotAsked) != Closing::Copied && isUnsaved()) {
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
