// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/live/waitingpage.h"

#include "app/live/outputview.h"
#include "views/common/theme.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPushButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QLabel* newPageLabel(const QString& name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString asMarkup(const QString& text)
{
    return text.toHtmlEscaped().replace(u'\n', u"<br>"_s);
}

QString codeBox(const QString& markup)
{
    return u"<td bgcolor='%1'><span style='font-family: monospace'>%2</span></td>"_s.arg(Theme::current().panel.name(),
                                                                                         markup);
}

QString headlineOf(const Source& source, const LinkStatus& status)
{
    const QString name = source.displayName();
    switch (status.state) {
    case LinkStatus::Listening:
        return u"Waiting for an application on %1"_s.arg(name);
    case LinkStatus::Retrying:
        return u"Reconnecting to %1"_s.arg(name);
    case LinkStatus::Failed:
        return source.kind == Source::Local || source.kind == Source::Tcp ? u"Cannot listen on %1"_s.arg(name)
                                                                          : u"Cannot connect to %1"_s.arg(name);
    case LinkStatus::Stopping:
        return u"Stopping"_s;
    case LinkStatus::Stopped:
        return u"Stopped"_s;
    default:
        return u"Connecting to %1"_s.arg(name);
    }
}

QString applicationNeeds(const Source& source)
{
    std::vector<std::pair<QString, QString>> rows{
        {u"C++, pyarmnn"_s, u"options.m_ProfilingOptions.m_EnableProfiling = true;"_s},
        {u"ExecuteNetwork"_s, u"--enable-external-profiling"_s},
        {u"TFLite delegate"_s, u"enable-external-profiling:true"_s},
    };
    if (source.kind == Source::Tcp) {
        rows.emplace(rows.begin(), u"First, on the device"_s,
                     u"socat ABSTRACT-LISTEN:gatord_namespace,unix-tightsocklen=0,fork TCP:HOST:%1"_s.arg(
                         parseTcpAddress(source.address).port));
    }
    if (source.kind == Source::Adb && source.package.isEmpty())
        rows.emplace_back(u"An Android app"_s, u"connect again as its debuggable package: --run-as PACKAGE"_s);
    QString text = u"<h3>What the application needs</h3><table width='100%' cellspacing='4' cellpadding='6'>"_s;
    for (const auto& [where, option] : rows)
        text += u"<tr><td style='white-space: nowrap'>%1</td>%2</tr>"_s.arg(where, codeBox(option));
    return text
        + u"</table><p style='color: %1'>Leave the file-only option off; nnscope switches the timeline on by itself. "
          u"An application connects only as it starts, so start it after nnscope is waiting.</p>"_s.arg(
              Theme::current().mutedText.name());
}

} // namespace

WaitingPage::WaitingPage(QWidget* parent)
    : QScrollArea(parent)
    , m_output(new OutputView)
    , m_text(newPageLabel(u"steps"_s))
    , m_needs(newPageLabel(u"needs"_s))
    , m_retry(new QPushButton(u"Try Again"_s))
    , m_stop(new QPushButton)
{
    setWindowTitle(u"Live"_s);
    setAccessibleName(u"Connection"_s);
    auto* other = new QPushButton(u"Other Source…"_s);
    connect(m_retry, &QPushButton::clicked, this, &WaitingPage::retryRequested);
    connect(other, &QPushButton::clicked, this, &WaitingPage::otherSourceRequested);
    connect(m_stop, &QPushButton::clicked, this, &WaitingPage::stopRequested);
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(6);
    for (QPushButton* button : {m_retry, other, m_stop})
        buttons->addWidget(button);
    buttons->addStretch();

    auto* column = new QWidget;
    column->setMaximumWidth(fontMetrics().averageCharWidth() * 100);
    auto* rows = new QVBoxLayout(column);
    rows->setSpacing(20);
    rows->addStretch(1);
    rows->addWidget(m_text);
    rows->addLayout(buttons);
    rows->addWidget(m_needs);
    rows->addWidget(m_output, 12);
    rows->addStretch(2);

    auto* page = new QWidget;
    (new QHBoxLayout(page))->addWidget(column);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    page->setBackgroundRole(QPalette::Base);
}

void WaitingPage::showStatus(const Source& source, const LinkStatus& status)
{
    m_source = source;
    m_status = status;
    refresh();
}

void WaitingPage::addNotice(const QString& notice)
{
    constexpr qsizetype Shown = 3;
    m_notices << notice;
    m_notices = m_notices.last(std::min(m_notices.size(), Shown));
    refresh();
}

void WaitingPage::begin(const QString& command)
{
    m_notices.clear();
    m_command = command;
    m_failure.reset();
    m_output->forget();
    setWindowTitle(command.isEmpty() ? u"Live"_s : u"Output"_s);
    refresh();
}

void WaitingPage::addOutput(const QByteArray& output)
{
    m_output->add(output);
}

void WaitingPage::showEnd(const QString& failure)
{
    m_failure = failure;
    refresh();
}

void WaitingPage::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        refresh();
    QScrollArea::changeEvent(event);
}

QString WaitingPage::stepsText() const
{
    const Theme& theme = Theme::current();
    const bool isRemote = m_source.kind == Source::Ssh || m_source.kind == Source::Adb;
    const bool hadRelay = m_status.step > LinkStatus::CopyRelay && !m_status.copiedRelay;
    const QStringList steps{u"Reach the device"_s, hadRelay ? u"Copy the relay: not needed"_s : u"Copy the relay"_s,
                            m_source.kind == Source::Tcp ? u"Open the port"_s : u"Start the relay"_s,
                            u"Wait for an application"_s};
    QString text = u"<table cellpadding='3'>"_s;
    for (int step = isRemote ? LinkStatus::ReachDevice : LinkStatus::StartRelay; step < steps.size(); ++step) {
        std::pair look{u'○', theme.mutedText};
        if (step < m_status.step)
            look = {u'✓', theme.text};
        else if (step == m_status.step)
            look =
                m_status.state == LinkStatus::Failed ? std::pair{u'✗', theme.warning} : std::pair{u'●', theme.accent};
        text += u"<tr style='color: %1'><td>%2</td><td>%3</td></tr>"_s.arg(look.second.name(), QChar(look.first),
                                                                           steps[step]);
    }
    return text + u"</table>"_s;
}

QString WaitingPage::commandText() const
{
    const QString failure = m_failure.value_or(QString());
    const QString state = !m_failure ? u"The command is running on %1"_s
        : failure.isEmpty()          ? u"The command has ended on %1"_s
                                     : u"The command failed on %1"_s;
    return u"<h2>%1</h2><table width='100%' cellpadding='8'><tr>%2</tr></table>"_s.arg(
               asMarkup(state.arg(m_source.displayName())), codeBox(asMarkup(m_command)))
        + (failure.isEmpty()
               ? QString()
               : u"<p style='color: %1'>%2</p>"_s.arg(Theme::current().warning.name(), asMarkup(failure)));
}

void WaitingPage::refresh()
{
    const bool hasCommand = !m_command.isEmpty();
    QString text = hasCommand && (m_failure || m_status.state == LinkStatus::Listening)
        ? commandText()
        : u"<h2>%1</h2>"_s.arg(asMarkup(headlineOf(m_source, m_status))) + stepsText();
    if (!m_status.message.isEmpty())
        text += u"<table width='100%' cellpadding='8' style='margin-top: 12px'><tr>%1</tr></table>"_s.arg(
            codeBox(asMarkup(m_status.message)));
    if (!m_status.advice.isEmpty())
        text += u"<p>%1</p>"_s.arg(asMarkup(m_status.advice));
    for (const QString& notice : std::as_const(m_notices))
        text += u"<p style='color: %1'>%2</p>"_s.arg(Theme::current().warning.name(), asMarkup(notice));
    m_text->setText(text);

    const bool hasFailed = m_status.state == LinkStatus::Failed;
    m_needs->setText(applicationNeeds(m_source));
    m_needs->setVisible(!hasFailed && !hasCommand);
    m_output->setVisible(hasCommand);
    const bool isOver = hasFailed || (hasCommand && !m_status.isActive());
    m_retry->setText(hasFailed ? u"Try Again"_s : u"Run Again"_s);
    m_retry->setVisible(isOver);
    m_stop->setText(isOver ? u"Close"_s : u"Stop"_s);
}

} // namespace nnscope
