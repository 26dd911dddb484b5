// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/tracetab.h"

#include "app/window/banner.h"
#include "app/window/settings.h"
#include "app/window/workspace.h"
#include "model/text/format.h"

#include <QDir>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedLayout>

using namespace Qt::StringLiterals;

namespace nnscope {

TraceTab::TraceTab(QWidget* parent)
    : QWidget(parent)
    , m_banner(new Banner)
    , m_message(new QLabel(u"Loading…"_s))
    , m_workspace(new Workspace(m_document))
    , m_pages(new QStackedLayout)
{
    m_message->setTextFormat(Qt::PlainText);
    m_message->setWordWrap(true);
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setContentsMargins(160, 0, 160, 60);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QFont larger = m_message->font();
    larger.setPointSizeF(larger.pointSizeF() * 1.25);
    m_message->setFont(larger);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_banner);
    layout->addLayout(m_pages, 1);
    layout->addWidget(makeProgressRow());
    m_pages->addWidget(m_message);
    m_pages->addWidget(m_workspace);

    connect(&m_loader, &TraceLoader::failed, this, &TraceTab::showFailure);
    connect(&m_document, &Document::failed, this, &TraceTab::showFailure);
    connect(&m_loader, &TraceLoader::changedOnDisk, this, [this] {
        m_banner->showMessage(u"The file has changed on disk. This is still the earlier run."_s, u"Reload (F5)"_s,
                              [this] { reload(); });
    });
    connect(&m_document, &Document::replaced, this, [this] {
        m_hasTrace = m_awaitsEnd = true;
        m_banner->hide();
        m_workspace->resize(size());
        m_pages->setCurrentWidget(m_workspace);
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

void TraceTab::open(const QStringList& paths)
{
    m_isRerun = false;
    const QString name = printable(QFileInfo(paths.first()).fileName());
    setWindowTitle(paths.size() > 1 ? name + u" + report"_s : name);
    m_loader.open(paths);
}

void TraceTab::openText(const QString& text)
{
    m_pasted = std::make_unique<QTemporaryDir>();
    QFile file(m_pasted->filePath(u"Pasted text"_s));
    if (!m_pasted->isValid() || !file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0 || !file.flush())
        return showFailure(u"The pasted text cannot be stored: %1."_s.arg(file.errorString()));
    open({file.fileName()});
}

void TraceTab::openRecording(const QString& path, const QString& title)
{
    m_isRecording = true;
    setWindowTitle(title);
    m_loader.openLive(path);
}

void TraceTab::reload()
{
    m_loader.reload();
}

QString TraceTab::description() const
{
    if (!m_hasTrace)
        return {};
    const Trace& trace = m_document.trace();
    std::int64_t inferences = 0;
    for (const Network& network : trace.networks)
        inferences += network.tally.count;
    QStringList parts{trace.run.processId
                          ? u"%1 (pid %2)"_s.arg(trace.run.processName, QString::number(*trace.run.processId))
                          : u"Profiler report"_s,
                      trace.run.version, countOf(std::ssize(trace.layers), "layer"), countOf(inferences, "inference"),
                      countOf(std::ssize(trace.executions), "execution")};
    parts.removeAll(QString());
    return parts.join(u"  ·  "_s);
}

QWidget* TraceTab::makeProgressRow()
{
    auto* row = new QWidget(this);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(u"Loading"_s);
    auto* cancel = new QPushButton(u"Cancel"_s);
    cancel->setToolTip(u"Stop loading, and keep what has been read"_s);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(6, 2, 6, 2);
    layout->addWidget(bar, 1);
    layout->addWidget(cancel);
    row->hide();

    connect(cancel, &QPushButton::clicked, &m_loader, &TraceLoader::cancel);
    connect(&m_loader, &TraceLoader::loadingChanged, row, &QWidget::hide);
    connect(&m_loader, &TraceLoader::progress, row, [this, row, bar](double fraction) {
        bar->setValue(qRound(fraction * 100));
        // A file that is half read at the first report is done before anyone could use the button.
        if (m_loader.isLoading() && fraction < 0.5)
            row->show();
    });
    return row;
}

void TraceTab::showFailure(const QString& message)
{
    QString text = printable(message);
    for (const QString& path : m_loader.paths())
        text.replace(path, QFileInfo(path).fileName());
    if (m_hasTrace)
        m_banner->showMessage(text);
    else
        m_message->setText(text);
}

void TraceTab::showLoaded()
{
    if (m_document.isLive())
        return;
    const Trace& trace = m_document.trace();
    if (!m_pasted && !m_isRecording)
        settings::addRecentInput(m_loader.paths());
    const bool isRerun = std::exchange(m_isRerun, true);
    if (trace.executions.empty() && !trace.problems.empty())
        m_banner->showMessage(trace.problems.front().message);
    else if (isRerun && m_document.previousTrace())
        m_banner->showMessage(u"Reloaded."_s, u"Compare with the Previous Run"_s,
                              [this] { emit compareWithPreviousRequested(); });
    else if (m_loader.paths().size() == 1)
        offerPartner();
}

void TraceTab::offerPartner()
{
    const QFileInfo file(m_loader.paths().first());
    const bool isCapture = m_document.trace().run.hasCapture;
    for (const QString& suffix : isCapture ? QStringList{u"json"_s, u"log"_s, u"txt"_s} : QStringList{u"bin"_s}) {
        const QFileInfo partner(file.dir(), file.completeBaseName() + u'.' + suffix);
        if (!partner.isFile() || partner == file)
            continue;
        const QString gain = isCapture ? u"operator kinds, kernels and shapes"_s : u"the graph's connections"_s;
        const QStringList pair = isCapture ? QStringList{file.filePath(), partner.filePath()}
                                           : QStringList{partner.filePath(), file.filePath()};
        return m_banner->showMessage(
            u"%1 lies beside this file, and can add %2."_s.arg(printable(partner.fileName()), gain),
            u"Open Them Together"_s, [this, pair] { open(pair); });
    }
}

} // namespace nnscope
