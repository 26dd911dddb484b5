// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/livestatus.h"

#include "model/text/format.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString stateText(const LiveStatus::Summary& summary, const QString& source)
{
    switch (summary.link.state) {
    case LinkStatus::Idle:
        return {};
    case LinkStatus::Connecting:
        return u"Connecting to %1"_s.arg(source);
    case LinkStatus::Retrying:
        return u"Link to %1 lost, retrying"_s.arg(source);
    case LinkStatus::Stopping:
        return u"Stopping"_s;
    case LinkStatus::Stopped:
        return u"Stopped"_s;
    case LinkStatus::Failed:
        return u"Not connected"_s;
    case LinkStatus::Listening:
        break;
    }
    if (summary.applications == 0)
        return u"Waiting on %1"_s.arg(source);
    if (summary.silent == summary.applications)
        return u"Streaming is off"_s;
    return summary.applications == 1
        ? u"● Recording"_s
        : u"● Recording "_s + countOf(summary.applications - summary.silent, "application");
}

} // namespace

LiveStatus::LiveStatus(QAction* resume, QWidget* parent)
    : QWidget(parent)
    , m_label(new QLabel)
    , m_resume(new QToolButton)
{
    setAccessibleName(u"Live connection"_s);
    m_label->setTextFormat(Qt::PlainText);
    m_resume->setDefaultAction(resume);
    m_resume->setToolButtonStyle(Qt::ToolButtonTextOnly);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 0, 6, 0);
    layout->addWidget(m_label);
    layout->addWidget(m_resume);
    m_rateTimer.setInterval(1000);
    connect(&m_rateTimer, &QTimer::timeout, this, &LiveStatus::measureRate);
    refresh();
}

void LiveStatus::setSummary(const Summary& summary)
{
    if (summary.bytes < m_summary.bytes) {
        m_rateTimer.stop();
        m_rate.reset();
    } else if (summary.bytes > m_summary.bytes && !m_rateTimer.isActive()) {
        m_measuredBytes = summary.bytes;
        m_sinceMeasured.start();
        m_rateTimer.start();
    }
    m_summary = summary;
    refresh();
}

void LiveStatus::measureRate()
{
    const qint64 arrived = m_summary.bytes - std::exchange(m_measuredBytes, m_summary.bytes);
    m_rate = arrived * 1000 / std::max(m_sinceMeasured.restart(), qint64(1));
    if (arrived == 0)
        m_rateTimer.stop();
    refresh();
}

void LiveStatus::refresh()
{
    const QString source = m_summary.source.displayName();
    QStringList parts{stateText(m_summary, fontMetrics().elidedText(source, Qt::ElideMiddle, 200))};
    if (m_rate && m_summary.applications > m_summary.silent)
        parts << formatBytes(*m_rate) + u"/s"_s;
    if (m_summary.bytes > 0)
        parts << formatBytes(m_summary.bytes);
    if (m_summary.link.rejoins > 0)
        parts << u"rejoined after "_s + countOf(m_summary.link.rejoins, "break");
    if (m_summary.lacksNetworks)
        parts << u"a network was never described"_s;
    m_label->setText(parts.join(u" · "));
    m_label->setToolTip(
        plainToolTip(QStringList{source, m_summary.link.message, m_summary.link.advice}.join(u'\n').trimmed()));
    m_resume->setVisible(m_summary.silent > 0 || m_summary.lacksNetworks);
}

} // namespace nnscope
