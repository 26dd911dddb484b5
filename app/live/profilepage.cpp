// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/profilepage.h"

#include "app/live/outputview.h"
#include "model/text/format.h"
#include "views/common/widgettext.h"
#include "views/timeline/timelineview.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace nnscope {

ProfilePage::ProfilePage(SweepPlan plan, QWidget* parent)
    : QWidget(parent)
    , m_plan(std::move(plan))
    , m_heading(newHeading({}, 1.25))
    , m_detail(newPlainLabel())
    , m_progress(new QProgressBar)
    , m_button(new QPushButton(u"Cancel"_s))
    , m_timeline(new TimelineView(m_document))
    , m_output(new OutputView)
    , m_thread(QThread::create([this] { sweep(m_stop.get_token()); }))
{
    setWindowTitle(u"Profiling "_s + printable(QFileInfo(m_plan.configurations.front().model).fileName()));
    m_heading->setText(u"%1 on %2"_s.arg(windowTitle(), m_plan.live.source.displayName()));
    m_heading->setAccessibleName(u"State"_s);
    m_detail->setAccessibleName(u"Detail"_s);
    m_detail->setWordWrap(true);
    showNote(*m_detail, u"Looking for the device's tool…"_s, false);
    m_progress->setAccessibleName(u"Runs done"_s);
    m_progress->setTextVisible(false);
    m_progress->setMaximum(0);
    m_progress->setFixedWidth(240);
    m_timeline->hide();

    auto* row = new QHBoxLayout;
    row->addWidget(m_heading, 1);
    row->addWidget(m_progress);
    row->addWidget(m_button);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(row);
    layout->addWidget(m_detail);
    layout->addWidget(m_timeline, 3);
    layout->addWidget(m_output, 2);

    connect(m_button, &QPushButton::clicked, this, [this] {
        if (!m_isRunning)
            return emit finished(m_plan.folder);
        m_button->setEnabled(false);
        showNote(*m_detail, u"Ending what runs on the device…"_s, false);
        m_stop.request_stop();
    });
    connect(&m_document, &Document::replaced, m_timeline, &QWidget::show);
    m_thread->start();
}

ProfilePage::~ProfilePage()
{
    m_stop.request_stop();
    m_thread->wait();
    delete m_timeline; // Before the document that it watches.
}

void ProfilePage::sweep(const std::stop_token& stop)
{
    const auto post = [this](auto call) { QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection); };
    const SweepListener listener{{[&](const QString& line) { post([this, line] { m_output->addLine(line); }); },
                                  [&](const RecordingState& state) { post([this, state] { showRecording(state); }); }},
                                 [&](int done, int most, const Configuration& next) {
                                     post([this, done, most, name = next.name] { showProgress(done, most, name); });
                                 }};
    SweepResult result;
    try {
        result = runSweep(m_plan, listener, stop);
    } catch (const Error& error) {
        result.interruption = error.message();
    } catch (const std::bad_alloc&) {
        result.interruption = u"There is not enough memory."_s;
    }
    post([this, result] { showEnd(result); });
}

void ProfilePage::showProgress(int done, int most, const QString& next)
{
    m_progress->setMaximum(most > 1 ? most : 0);
    m_progress->setValue(done);
    if (!m_stop.stop_requested())
        showNote(*m_detail,
                 most > 1 ? u"Run %1 of at most %2: %3"_s.arg(formatCount(done + 1), formatCount(most), next)
                          : u"Running…"_s,
                 false);
}

void ProfilePage::showRecording(const RecordingState& state)
{
    // A finished run is about to be moved, so one that was over before its first news is passed over.
    if (state.id > m_shownRecording && state.hasInferences && !state.hasEnded) {
        m_shownRecording = state.id;
        m_loader.openLive(state.path);
    } else if (state.id == m_shownRecording && state.hasEnded) {
        m_loader.endLive();
    } else if (state.id == m_shownRecording) {
        m_loader.notifyGrown();
    }
}

void ProfilePage::showEnd(const SweepResult& result)
{
    m_isRunning = false;
    if (result.hasRuns && result.interruption.isEmpty() && (result.failures.isEmpty() || result.folders.size() > 1))
        return emit finished(m_plan.folder);
    const bool isCancelled = m_stop.stop_requested();
    QStringList causes = result.failures;
    if (!isCancelled)
        causes << result.interruption;
    if (result.hasRuns)
        causes << u"The finished runs are kept in %1."_s.arg(m_plan.folder);
    std::ranges::transform(causes, causes.begin(), printable);
    m_heading->setText(isCancelled          ? u"Cancelled"_s
                           : result.hasRuns ? u"Profiling ended early"_s
                                            : u"Profiling failed"_s);
    showNote(*m_detail, causes.join(u'\n').trimmed(), !isCancelled);
    m_progress->hide();
    m_button->setText(u"Open the Finished Runs"_s);
    m_button->setEnabled(true);
    m_button->setVisible(result.hasRuns);
}

} // namespace nnscope
