// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/recordingtabs.h"

#include "app/live/livecontroller.h"
#include "app/window/recordingtab.h"
#include "app/window/settings.h"
#include "app/window/statusbar.h"
#include "app/window/tabopener.h"
#include "app/window/tabstack.h"
#include "model/text/format.h"

#include <QMessageBox>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

/// Of recordings that come less than this apart, only the first few are brought to the front.
constexpr qint64 RushMilliseconds = 3000;
constexpr int ShownOfARush = 3;

constexpr qsizetype TabsThatKeepViews = 10;

} // namespace

RecordingTabs::RecordingTabs(LiveController& live, TabStack& tabs, TabOpener& opener, StatusBar& status,
                             QObject* parent)
    : QObject(parent)
    , m_live(live)
    , m_tabs(tabs)
    , m_opener(opener)
    , m_status(status)
{
    connect(&live, &LiveController::recordingAdded, this, &RecordingTabs::add);
    connect(&tabs, &TabStack::changed, this, &RecordingTabs::noteShown);
}

void RecordingTabs::add(LiveRecording* recording)
{
    auto* tab = new RecordingTab(*recording);
    m_live.bind(*recording, tab->document());
    connect(tab, &RecordingTab::readyToClose, this, [this, tab] { m_tabs.closeTab(tab); });
    connect(recording, &LiveRecording::saved, &m_status, [this](const QString& path) {
        settings::addRecentInput({path});
        m_status.showNotice(u"Saved "_s + path);
    });
    m_opener.addBehind(tab);

    m_inRush = m_sinceAdded.isValid() && !m_sinceAdded.hasExpired(RushMilliseconds) ? m_inRush + 1 : 1;
    m_sinceAdded.start();
    if (m_inRush <= ShownOfARush)
        m_tabs.showTab(tab);
    else
        m_status.showNotice(u"%1 has a tab in the background. Ctrl+Shift+A lists them all."_s.arg(recording->title()));
}

void RecordingTabs::noteShown()
{
    auto* current = qobject_cast<RecordingTab*>(m_tabs.currentTab());
    m_shown.removeIf([current](const QPointer<RecordingTab>& tab) { return !tab || tab == current; });
    if (current)
        m_shown.prepend(current);
    for (qsizetype position = m_shown.size(); position-- > TabsThatKeepViews;) {
        if (!m_shown[position]->isLive())
            m_shown.takeAt(position)->releaseViews();
    }
}

bool mayDiscardRecordings(const QList<QWidget*>& tabs, const QString& doing, QWidget* parent)
{
    const auto unsaved = std::ranges::count_if(tabs, [](const QWidget* tab) {
        const auto* recording = qobject_cast<const RecordingTab*>(tab);
        return recording && recording->isUnsaved();
    });
    return unsaved == 0
        || QMessageBox::question(parent, u"Unsaved Recordings"_s,
                                 u"%1 discards %2. Live > Save Recording As keeps one."_s.arg(
                                     doing, countOf(unsaved, "unsaved recording")),
                                 QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Cancel)
        == QMessageBox::Discard;
}

} // namespace nnscope
