// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/livecontroller.h"

#include "app/live/connectdialog.h"
#include "app/live/countersdialog.h"
#include "app/live/livestatus.h"
#include "app/live/waitingpage.h"
#include "model/base/error.h"
#include "model/document/document.h"
#include "model/files/installation.h"
#include "model/formats/companion/companionfile.h"
#include "model/live/startedcommand.h"
#include "model/text/format.h"
#include "views/common/icons.h"

#include <QAction>
#include <QDateTime>
#include <QMessageBox>
#include <QPushButton>
#include <QTextDocument>

using namespace Qt::StringLiterals;

namespace nnscope {

LiveController::LiveController(QWidget* window)
    : QObject(window)
    , m_window(window)
{
    createActions();
    m_options.promptProgram = installedProgram();
    m_status = new LiveStatus(m_resume, window);
    m_page = new WaitingPage(window);
    m_page->hide();
    connect(m_page, &WaitingPage::retryRequested, this, [this] { open(m_options.source, m_options.resumes); });
    connect(m_page, &WaitingPage::otherSourceRequested, this, &LiveController::askForSource);
    connect(m_page, &WaitingPage::stopRequested, this, &LiveController::stop);
    refresh();
}

LiveController::~LiveController()
{
    if (m_session)
        m_session->stopAndWait();
    // Sessions and copies under way must end before the store removes their files.
    qDeleteAll(findChildren<LiveSession*>());
    qDeleteAll(findChildren<LiveRecording*>());
}

void LiveController::createActions()
{
    const auto action = [this](const QString& text, const QString& keys, const QString& tip, auto slot) {
        auto* result = new QAction(text, this);
        result->setShortcut(keys);
        result->setToolTip(keys.isEmpty() ? tip : u"%1 (%2)"_s.arg(tip, keys));
        connect(result, &QAction::triggered, this, slot);
        return result;
    };
    m_connect = action(u"&Connect…"_s, u"Ctrl+K"_s, u"Record an application on a device or on this machine"_s,
                       &LiveController::askForSource);
    m_stop =
        action(u"&Stop"_s, u"Ctrl+."_s, u"Finish the recordings, and switch streaming off"_s, &LiveController::stop);
    m_resume =
        action(u"&Resume Streaming…"_s, {}, u"Have the application describe its networks and send its data again"_s,
               &LiveController::askToResume);
    m_counters = action(u"C&ounters…"_s, {}, u"Choose Arm NN's counters to sample, and their period"_s,
                        &LiveController::askForCounters);
    m_sampling = action(u"Sample the &Device"_s, {}, u"Record the device's load, frequency, heat and memory"_s,
                        [this](bool isOn) {
                            m_options.samplesDevice = isOn;
                            if (m_session)
                                m_session->setSampling(isOn);
                        });
    m_connect->setIcon(icon("plug"));
    m_stop->setIcon(icon("stop-circle"));
    m_resume->setIcon(icon("play-circle"));
    m_counters->setIcon(icon("sliders"));
    m_sampling->setCheckable(true);
    m_sampling->setChecked(m_options.samplesDevice);
}

void LiveController::setOptions(const LiveOptions& options)
{
    m_options.counters = options.counters;
    m_options.samplesDevice = options.samplesDevice;
    m_sampling->setChecked(options.samplesDevice);
    m_options.target.limit = options.target.limit;
}

QWidget* LiveController::statusWidget() const
{
    return m_status;
}

QWidget* LiveController::waitingPage() const
{
    return m_page;
}

LiveOptions LiveController::optionsFor(const Source& source) const
{
    LiveOptions options = m_options;
    options.source = source;
    options.counters = {};
    options.resumes = false;
    return options;
}

void LiveController::connectTo(const Source& source, const QString& command)
{
    // To start again would switch the reporting of its applications off.
    const bool isSame = std::exchange(m_command, command).isEmpty() && command.isEmpty();
    if (isSame && m_session && m_session->source() == source && m_session->status().state == LinkStatus::Listening)
        setWaiting(true);
    else
        open(source, false);
}

void LiveController::open(const Source& source, bool resumes)
{
    m_options.source = source;
    m_options.resumes = resumes;
    m_isStartDue = m_session && m_session->status().isActive();
    if (m_isStartDue)
        m_session->stop();
    else
        startSession();
}

void LiveController::startSession()
{
    LiveSession* session = nullptr;
    try {
        m_options.target.folder = m_store.folder();
        m_options.runsCommands = !m_command.isEmpty();
        session = new LiveSession(m_options, this);
    } catch (const Error& error) {
        warn(error.message());
        return;
    }
    if (LiveSession* previous = std::exchange(m_session, session)) {
        previous->disconnect(this);
        // With no relay to do it, a stopped TCP session goes on holding its applications' connections.
        if (previous->source().kind != Source::Tcp)
            previous->deleteLater();
    }
    m_runtimes.clear();
    m_leftRuntimes = false;
    connect(session, &LiveSession::statusChanged, this, &LiveController::handleStatus);
    connect(session, &LiveSession::recordingChanged, this, &LiveController::handleRecording);
    connect(session, &LiveSession::noticed, this, &LiveController::handleNotice);
    if (m_options.runsCommands)
        startCommand();
    session->start();

    m_page->begin(m_command);
    for (const QString& warning : {session->source().warning(), m_options.counters.warning()}) {
        if (!warning.isEmpty())
            m_page->addNotice(warning);
    }
    handleStatus();
    setWaiting(true);
}

void LiveController::startCommand()
{
    const QString log = u"%1/output-%2.log"_s.arg(m_options.target.folder, QString::number(++m_commandsStarted));
    auto* command = new StartedCommand(*m_session, {{"sh", "-c", m_command.toUtf8()}}, u"The command"_s, log,
                                       m_options.target.limit);
    connect(m_session, &LiveSession::commandPrinted, m_page, &WaitingPage::addOutput);
    connect(command, &StartedCommand::awaitsStream, m_page, &WaitingPage::addNotice);
    connect(command, &StartedCommand::ended, this, [this, log](const QString& failure) {
        const auto own = std::ranges::find_if(
            m_runtimes, [](const auto& entry) { return entry.second.state.hasInferences && entry.second.recording; });
        if (own != m_runtimes.end())
            own->second.recording->takeLog(log);
        QFile::remove(log);
        m_page->showEnd(failure);
        if (!failure.isEmpty())
            setWaiting(true);
    });
}

void LiveController::stop()
{
    m_isStartDue = false;
    if (m_session && m_session->status().isActive())
        m_session->stop();
    else
        setWaiting(false);
}

void LiveController::handleStatus()
{
    const LinkStatus& status = m_session->status();
    m_page->showStatus(m_session->source(), status);
    if (status.state == LinkStatus::Stopping && m_session->source().kind != Source::Tcp && !m_options.runsCommands)
        m_leftRuntimes |=
            std::ranges::any_of(m_runtimes, [](const auto& entry) { return !entry.second.state.hasEnded; });
    refresh();
    if (!status.isActive() && std::exchange(m_isStartDue, false))
        startSession();
    else if (status.state == LinkStatus::Failed || (!status.isActive() && !m_options.runsCommands))
        setWaiting(status.state == LinkStatus::Failed);
}

void LiveController::handleRecording(const RecordingState& state)
{
    Runtime& runtime = m_runtimes[state.id];
    const RecordingState before = std::exchange(runtime.state, state);
    if (state.counters != before.counters) {
        m_offeredCounters += state.counters;
        m_offeredCounters.removeDuplicates();
    }
    if (before.id == 0 && state.size > 0) {
        runtime.recording = new LiveRecording(state, this);
        connect(runtime.recording, &LiveRecording::closed, m_session,
                [session = m_session, id = state.id] { session->release(id); });
        announce(runtime.recording);
        // With a command, the page stays to show its output.
        if (!m_options.runsCommands)
            setWaiting(false);
    } else if (runtime.recording) {
        runtime.recording->update(state);
    }
    if (state.failure != before.failure)
        warn(state.failure);
    refresh();
}

void LiveController::announce(LiveRecording* recording)
{
    connect(recording, &LiveRecording::saveFailed, this, &LiveController::warn);
    emit recordingAdded(recording);
}

void LiveController::handleNotice(const QString& message)
{
    m_page->addNotice(message);
    if (!m_page->isVisible())
        warn(message);
}

void LiveController::bind(LiveRecording& recording, Document& document)
{
    document.setSourceProblems(recording.problems());
    connect(&recording, &LiveRecording::problemsChanged, &document,
            [&recording, &document] { document.setSourceProblems(recording.problems()); });
    connect(&document, &Document::changed, &recording, [this, &recording, &document] {
        const auto found = m_runtimes.find(recording.state().id);
        if (found == m_runtimes.end() || found->second.recording != &recording)
            return;
        found->second.lacksNetworks = !std::ranges::all_of(document.trace().networks, &Network::isDescribed);
        refresh();
    });
}

void LiveController::refresh()
{
    LiveStatus::Summary summary;
    if (m_session) {
        summary.source = m_session->source();
        summary.link = m_session->status();
    }
    for (const auto& [id, runtime] : m_runtimes) {
        summary.bytes += runtime.state.size;
        if (runtime.state.hasEnded)
            continue;
        ++summary.applications;
        summary.silent += runtime.state.isReporting ? 0 : 1;
        summary.lacksNetworks |= runtime.lacksNetworks;
    }
    m_status->setSummary(summary);

    const LinkStatus::State state = summary.link.state;
    m_stop->setEnabled(summary.link.isActive() && state != LinkStatus::Stopping);
    m_resume->setEnabled(state == LinkStatus::Stopped
                             ? m_leftRuntimes
                             : state == LinkStatus::Listening && (summary.silent > 0 || summary.lacksNetworks));
}

void LiveController::setWaiting(bool isWaiting)
{
    if (std::exchange(m_isWaiting, isWaiting) || isWaiting)
        emit waitingChanged(isWaiting);
}

void LiveController::askForSource()
{
    auto* dialog = new ConnectDialog(m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { connectTo(dialog->source(), dialog->command()); });
    dialog->open();
}

void LiveController::askForCounters()
{
    auto* dialog = new CountersDialog(m_options.counters, m_offeredCounters, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_options.counters = dialog->choice();
        if (m_session)
            m_session->setCounters(m_options.counters);
    });
    dialog->open();
}

void LiveController::askToResume()
{
    QMessageBox* box = newMessageBox(
        u"Resume Streaming"_s, u"Resuming can fail an inference of the application."_s,
        u"Arm NN then describes its networks again in one burst, with a link from every layer to every workload: 35 MB "
        u"for 470 layers. If that uses up its buffers, the inference under way fails with “No free buffers left”.\n\n"
        u"To start the application again is the safe way."_s);
    connect(box->addButton(u"&Resume"_s, QMessageBox::AcceptRole), &QPushButton::clicked, this,
            &LiveController::resume);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    box->open();
}

void LiveController::resume()
{
    if (!m_session->status().isActive()) {
        open(m_session->source(), true);
        return;
    }
    for (const auto& [id, runtime] : m_runtimes) {
        if (runtime.needsResume())
            m_session->resume(id);
    }
}

void LiveController::offerRecoveredRecordings()
{
    const QFileInfoList files = m_store.abandoned();
    if (files.isEmpty())
        return;
    QStringList lines;
    for (const QFileInfo& file : files) {
        lines << u"%1, %2, %3"_s.arg(file.completeBaseName(), formatBytes(file.size()),
                                     file.lastModified().toString(u"yyyy-MM-dd HH:mm"));
    }
    constexpr qsizetype Listed = 8;
    QStringList listed = lines.mid(0, Listed);
    if (lines.size() > Listed)
        listed << u"and %1 more, which the details list"_s.arg(formatCount(lines.size() - Listed));
    listed << u"\nNone is deleted unless you choose so. Later keeps them in %1."_s.arg(RecordingStore::defaultRoot());
    QMessageBox* box = newMessageBox(
        u"Recovered Recordings"_s,
        u"nnscope did not end normally, and left %1."_s.arg(countOf(files.size(), "recording")), listed.join(u'\n'));
    if (lines.size() > Listed)
        box->setDetailedText(lines.join(u'\n'));
    box->setIcon(QMessageBox::Question);
    box->setDefaultButton(box->addButton(QMessageBox::Open));
    box->setEscapeButton(box->addButton(u"&Later"_s, QMessageBox::RejectRole));
    connect(box->button(QMessageBox::Open), &QPushButton::clicked, this, [this, files] { recover(files); });
    connect(box->addButton(u"&Delete"_s, QMessageBox::DestructiveRole), &QPushButton::clicked, this, [files] {
        for (const QFileInfo& file : files)
            companion::removeRecording(file.filePath());
    });
    box->open();
}

void LiveController::recover(const QFileInfoList& files)
{
    for (const QFileInfo& file : files) {
        try {
            const qint64 size = file.size();
            const QString path = m_store.adopt(file.filePath());
            announce(new LiveRecording({.path = path,
                                        .title = file.completeBaseName(),
                                        .size = size,
                                        .companionSize = QFileInfo(companion::pathFor(path)).size(),
                                        .hasEnded = true},
                                       this));
        } catch (const Error& error) {
            warn(error.message());
        }
    }
}

void LiveController::warn(const QString& message)
{
    // One box at a time, however many applications have the same trouble.
    constexpr qsizetype LongestText = 1500;
    if (m_warning && m_warning->isVisible()) {
        if (m_warning->text().size() < LongestText)
            m_warning->setText(m_warning->text() + u"\n\n"_s + message);
        return;
    }
    m_warning = newMessageBox(u"nnscope"_s, message, {});
    m_warning->open();
}

QMessageBox* LiveController::newMessageBox(const QString& title, const QString& text, const QString& detail)
{
    auto* box = new QMessageBox(QMessageBox::Warning, title, text, QMessageBox::NoButton, m_window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setInformativeText(detail.isEmpty() ? detail : Qt::convertFromPlainText(detail, Qt::WhiteSpaceNormal));
    return box;
}

} // namespace nnscope
