// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/document/traceloader.h"
#include "views/export/tab.h"

#include <QTemporaryDir>
#include <QWidget>

class QStackedLayout;

namespace nnscope {

class Banner;
class MessagePage;
class Workspace;

/// One input in the window: its document, its loader, and its views or the reason why there are none.
class TraceTab : public Tab {
    Q_OBJECT

public:
    explicit TraceTab(QWidget* parent = nullptr);
    ~TraceTab() override;

    void open(const QStringList& paths);
    /// More files of the same run, such as its model. If they do not belong, the banner says so and nothing changes.
    void add(const QStringList& paths) override { m_loader.add(paths); }
    void openText(const QString& text);

    Document& document() override { return m_document; }
    TraceLoader& loader() { return m_loader; }

    /// The views are made when they are first needed.
    Workspace& workspace();

    /// Frees the views of a tab that is not shown. Their zoom and folds go with them.
    void releaseViews();

    /// Whether there is a trace, as opposed to a message.
    bool hasTrace() const { return m_hasTrace; }

    bool hasCharts() const override { return m_hasTrace; }
    std::vector<ChartOffer> charts() override;
    std::optional<PageSource> pageSource() override;
    bool canReload() const override { return !m_loader.paths().isEmpty(); }
    void reload() override { m_loader.reload(); }
    bool takesFiles() const override { return m_hasTrace; }

signals:
    void compareWithPreviousRequested();
    void otherFileRequested();
    void profileRequested(const QStringList& variations);
    void ownTabRequested(const QStringList& paths);

protected:
    void openRecording(const QString& path);
    void showEvent(QShowEvent* event) override;

private:
    void showFailure(const QString& message);
    void showAdded();
    void nameAfter(const QStringList& paths);
    void showViews();
    void showLoaded();
    void offerPartner();

    Document m_document;
    TraceLoader m_loader{m_document};
    std::unique_ptr<QTemporaryDir> m_pasted;
    Banner* m_banner;
    MessagePage* m_message;
    Workspace* m_workspace = nullptr;
    QStackedLayout* m_pages;
    bool m_hasTrace = false;
    bool m_awaitsEnd = false;
    bool m_isRerun = false;
    bool m_isRecording = false;
};

} // namespace nnscope
