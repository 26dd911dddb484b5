// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/statusbar.h"

#include "app/window/tracetab.h"
#include "model/report/figuretext.h"
#include "model/text/format.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QMessageBox>
#include <QProgressBar>
#include <QToolButton>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString descriptionOfTrace(const Trace& trace)
{
    std::int64_t inferences = 0;
    for (const Network& network : trace.networks)
        inferences += network.tally.count;
    QStringList parts{describeInputs(trace.run), countOf(std::ssize(trace.layers), "layer")};
    if (!trace.onlyDescribes())
        parts << countOf(inferences, "inference");
    if (trace.has(Content::Executions))
        parts << countOf(std::ssize(trace.executions), "execution");
    parts.removeAll(QString());
    return printable(parts.join(u"  ·  "_s));
}

} // namespace

StatusBar::StatusBar()
    : m_description(new QLabel)
    , m_loading(new QWidget)
    , m_progress(new QProgressBar)
{
    m_description->setTextFormat(Qt::PlainText);
    m_description->setContentsMargins(6, 0, 0, 0);
    m_description->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(m_description, 1);

    m_progress->setAccessibleName(u"Loading"_s);
    m_progress->setFixedWidth(240);
    auto* cancel = new QToolButton;
    cancel->setText(u"Cancel"_s);
    cancel->setToolTip(u"Stop loading, and keep what has been read"_s);
    connect(cancel, &QToolButton::clicked, this, [this] { m_tab->loader().cancel(); });
    auto* row = new QHBoxLayout(m_loading);
    row->setContentsMargins({});
    row->addWidget(m_progress);
    row->addWidget(cancel);
    addPermanentWidget(m_loading);
    m_loading->hide();
}

void StatusBar::follow(TraceTab* tab)
{
    if (m_tab) {
        m_tab->document().disconnect(this);
        m_tab->loader().disconnect(this);
    }
    m_tab = tab;
    if (tab) {
        connect(&tab->document(), &Document::changed, this, &StatusBar::describeTrace);
        connect(&tab->document(), &Document::grown, this, &StatusBar::describeTrace);
        connect(&tab->loader(), &TraceLoader::progress, this, &StatusBar::showProgress);
        connect(&tab->loader(), &TraceLoader::loadingChanged, this, [this] { m_loading->hide(); });
    }
    m_loading->hide();
    describeTrace();
}

void StatusBar::showNotice(const QString& text)
{
    constexpr int Milliseconds = 6000;
    showMessage(printable(text), Milliseconds);
}

void StatusBar::showError(const QString& message)
{
    clearMessage();
    auto* box = new QMessageBox(QMessageBox::Warning, u"nnscope"_s, printable(message), QMessageBox::Ok, window());
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void StatusBar::describeTrace()
{
    m_description->setText(m_tab && m_tab->hasTrace() ? descriptionOfTrace(m_tab->document().trace()) : QString());
}

void StatusBar::showProgress(double fraction)
{
    // Otherwise setValue() paints at once, and with the bar every view that awaits painting: twice in one turn.
    m_progress->setUpdatesEnabled(false);
    m_progress->setValue(qRound(fraction * 100));
    m_progress->setUpdatesEnabled(true);
    m_loading->setVisible(m_tab->loader().isLoading());
}

} // namespace nnscope
