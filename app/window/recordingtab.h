// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/window/tracetab.h"

namespace nnscope {

class LiveRecording;

/// The tab of an application's recording. Closing it deletes the recording, so it asks first. It reads
/// nothing until it is first shown, since a test loop can leave thousands.
class RecordingTab : public TraceTab {
    Q_OBJECT

public:
    explicit RecordingTab(LiveRecording& recording);

    bool isUnsaved() const;
    bool isLive() const;

    /// The next close asks nothing, because the user has been asked already.
    void agreeToDiscard() { m_closing = Closing::Agreed; }

    /// Returns whether the user chose a file. The copy is made in the background.
    bool askToSave();

signals:
    /// The copy that the user asked for on closing is whole.
    void readyToClose();

protected:
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    enum class Closing { NotAsked, AwaitsCopy, Agreed };

    void describeState();
    void joinLog();

    LiveRecording& m_recording;
    Closing m_closing = Closing::NotAsked;
};

} // namespace nnscope
