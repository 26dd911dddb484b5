// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"

#include "app/window/banner.h"
#include "app/window/messagepage.h"
#include "app/window/settings.h"
#include "app/window/workspace.h"
#include "model/analysis/compare/sharedmodel.h"
#include "model/base/error.h"
#include "model/document/partial.h"
#include "model/files/outputfile.h"
#include "model/formats/formats.h"
#include "model/formats/inputs.h"
#include "model/formats/neighbours.h"
#include "model/text/format.h"

#include <QDialog>
#include <QFileInfo>
#include <QStackedLayout>
#include <QVBoxLayout>

#include <array>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString withShortPaths(const QString& message, const QStringList& paths)
{
    QString text = printable(message);
    for (const QString& path : paths)
        text.replace(path, QFileInfo(path).fileName());
    return text;
}

} // namespace

TraceTab::TraceTab(QWidget* parent)
    : Tab(parent)
    , m_banner(new Banner)
    , m_message(new MessagePage)
    , m_pages(new QStackedLayout)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_banner);
    layout->addLayout(m_pages, 1);
    m_pages->addWidget(m_message);

    connect(m_message, &MessagePage::otherFileRequested, this, &TraceTab::otherFileRequested);
    connect(&m_loader, &TraceLoader::failed, this, &TraceTab::showFailure);
    connect(&m_loader, &TraceLoader::added, this, &TraceTab::showAdded);
    connect(&m_loader, &TraceLoader::refused, this, [this](const QStringList& paths, const QString& message) {
        m_banner->showMessage(withShortPaths(message, paths), u"Open in Its Own Tab"_s,
                              [this, paths] { emit ownTabRequested(paths); });
    });
    connect(&m_document, &Document::failed, this, &TraceTab::showFailure);
    connect(&m_loader, &TraceLoader::changedOnDisk, this, [this] {
        m_banner->showMessage(u"The file has changed on disk. This is still the earlier run."_s, u"Reload (F5)"_s,
                              [this] { m_loader.reload(); });
    });
    connect(&m_document, &Document::replaced, this, [this] {
        m_hasTrace = m_awaitsEnd = true;
        m_banner->hide();
        showViews();
    });
    connect(&m_document, &Document::changed, this, [this] {
        if (!m_loader.isLoading() && !m_document.isBusy() && std::exchange(m_awaitsEnd, false))
            showLoaded();
    });
}

// The views go before the document that they watch.
TraceTab::~TraceTab()
{
    delete m_workspace;
}

Workspace& TraceTab::workspace()
{
    if (!m_workspace) {
        m_workspace = new Workspace(m_document);
        m_pages->addWidget(m_workspace);
        connect(m_workspace, &Workspace::trialRequested, this, &TraceTab::profileRequested);
    }
    return *m_workspace;
}

std::vector<ChartOffer> TraceTab::charts()
{
    return workspace().charts();
}

std::optional<PageSource> TraceTab::pageSource()
{
    if (!m_hasTrace)
        return std::nullopt;
    return PageSource{m_document.statistics(), windowTitle(), m_loader.paths(), partialNote(m_document.whyPartial()),
                      m_document.problems()};
}

void TraceTab::releaseViews()
{
    // The export dialog draws from them.
    if (!findChild<QDialog*>())
        delete std::exchange(m_workspace, nullptr);
}

void TraceTab::showEvent(QShowEvent* event)
{
    workspace();
    showViews();
    QWidget::showEvent(event);
}

void TraceTab::showViews()
{
    if (!m_hasTrace || !m_workspace || m_pages->currentWidget() == m_workspace)
        return;
    m_workspace->resize(size());
    m_pages->setCurrentWidget(m_workspace);
}

void TraceTab::open(const QStringList& paths)
{
    m_isRerun = false;
    m_loader.open(paths);
    nameAfter(paths);
}

void TraceTab::openText(const QString& text)
{
    setWindowTitle(u"Pasted text"_s);
    m_pasted = std::make_unique<QTemporaryDir>();
    if (!m_pasted->isValid())
        return showFailure(u"The pasted text cannot be stored: %1."_s.arg(m_pasted->errorString()));
    const QString path = m_pasted->filePath(windowTitle());
    try {
        OutputFile file(path);
        file.write(text.toUtf8());
        file.commit();
        open({path});
    } catch (const Error& error) {
        showFailure(error.message());
    }
}

void TraceTab::openRecording(const QString& path)
{
    m_isRecording = true;
    m_loader.openLive(path);
}

void TraceTab::showAdded()
{
    m_isRerun = false;
    if (!m_isRecording)
        nameAfter(m_loader.paths());
}

void TraceTab::nameAfter(const QStringList& paths)
{
    setWindowFilePath(m_pasted ? QString() : paths.first());
    setWindowTitle(inputTitle(QFileInfo(paths.first()).fileName(), paths));
}

void TraceTab::showFailure(const QString& message)
{
    const QString text = withShortPaths(message, m_loader.paths());
    if (m_hasTrace)
        m_banner->showMessage(text);
    else
        m_message->showFailure(windowTitle() + u" cannot be opened"_s, text);
}

void TraceTab::showLoaded()
{
    if (m_document.isLive())
        return;
    const Trace& trace = m_document.trace();
    if (!m_pasted && !m_isRecording)
        settings::addRecentInput(m_loader.paths());
    const bool isRerun = std::exchange(m_isRerun, true);
    if (const Problem* stop = findProblem(trace.problems, Severity::Stop))
        m_banner->showMessage(stop->message);
    else if (const auto grave = std::ranges::find_if(trace.problems, &ProblemKind::isAnnounced, &Problem::kind);
             grave != trace.problems.end())
        m_banner->showMessage(grave->message);
    else if (!trace.has(Content::LayerTimes) && !trace.problems.empty())
        m_banner->showMessage(trace.problems.front().message);
    else if (isRerun && m_document.previousTrace())
        m_banner->showMessage(u"Reloaded."_s, u"Compare with the Previous Run"_s,
                              [this] { emit compareWithPreviousRequested(); });
    else
        offerPartner();
}

void TraceTab::offerPartner()
{
    const Trace& trace = m_document.trace();
    const std::optional<Neighbour> beside =
        neighbourOf(m_loader.paths(), trace.has(Content::Layers) ? trace.run.runtime.modelFormat : QString());
    // Joined to its host's totals, a delegate's run has no use for a timeline.
    const bool isOfNoUse = beside && trace.run.joinHost && trace.has(Content::Model) && !trace.has(Content::Timeline)
        && rankOfFile(beside->path) == Format::Recording;
    if (beside && !isOfNoUse) {
        m_banner->showMessage(u"%1 %2, and can add %3."_s.arg(printable(QFileInfo(beside->path).fileName()),
                                                              beside->isNamedInLog ? u"is named in the log"_s
                                                                                   : u"lies beside this file"_s,
                                                              beside->adds),
                              u"Open Them Together"_s, [this, path = beside->path] { add({path}); });
    } else if (const ModelPtr model = modelOf(trace); trace.onlyDescribes() && model && canBeProfiled(model->format)) {
        m_banner->showMessage(u"To see where this model spends its time, run it on a device."_s, u"Profile…"_s,
                              [this] { emit profileRequested({}); });
    }
}

} // namespace nnscope
