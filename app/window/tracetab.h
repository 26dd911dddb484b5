// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/sources/traceloader.h"

#include <QTemporaryDir>
#include <QWidget>

class QLabel;
class QProgressBar;
class QStackedLayout;

namespace nnscope {

class Banner;
class Workspace;

/// One input in the window: its document, how it is loading, and its views or the reason why there are none.
class TraceTab : public QWidget {
    Q_OBJECT

public:
    explicit TraceTab(QWidget* parent = nullptr);
    ~TraceTab() override;

    void open(const QStringList& paths);
    void openText(const QString& text);
    void openRecording(const QString& path, const QString& title);
    void reload();

    Document& document() { return m_document; }
    TraceLoader& loader() { return m_loader; }
    Workspace& workspace() const { return *m_workspace; }
    Banner& banner() const { return *m_banner; }

    /// Whether there is a trace, as opposed to a message.
    bool hasTrace() const { return m_hasTrace; }

    /// The process, its Arm NN and the size of the trace, for the status bar.
    QString description() const;

signals:
    void compareWithPreviousRequested();

private:
    QWidget* makeProgressRow();
    void showFailure(const QString& message);
    void showLoaded();
    void offerPartner();

    Document m_document;
    TraceLoader m_loader{m_document};
    std::unique_ptr<QTemporaryDir> m_pasted;
    Banner* m_banner;
    QLabel* m_message;
    Workspace* m_workspace;
    QStackedLayout* m_pages;
    bool m_hasTrace = false;
    bool m_awaitsEnd = false;
    bool m_isRerun = false;
    bool m_isRecording = false;
};

} // namespace nnscope
