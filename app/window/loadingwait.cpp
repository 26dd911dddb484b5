// SPDX-License-Identifier: GPL-3.0-or-later
#include "app/window/loadingwait.h"

#include "app/window/statusbar.h"
#include "app/window/tracetab.h"
#include "model/document/partial.h"
#include "model/formats/inputs.h"
#include "model/text/format.h"
#include "views/common/widgettext.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QPointer>
#include <QProgressBar>
#include <QProgressDialog>
#include <QTimer>
#include <QVBoxLayout>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

bool showsAllThereIs(TraceTab* tab)
{
    const Document& document = tab->document();
    return !tab->loader().isLoading() && (document.isLive() || !document.isBusy());
}

void addProgressOf(TraceTab& tab, QVBoxLayout& layout)
{
    QLabel* label = newPlainLabel();
    label->setText(u"Waiting for the rest of %1…"_s.arg(printable(tab.windowTitle())));
    label->setWordWrap(true);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(u"Loading"_s);
    bar->setMinimumWidth(360);
    bar->setMaximum(0);
    QObject::connect(&tab.loader(), &TraceLoader::progress, bar, [bar](double fraction) {
        bar->setMaximum(100);
        bar->setValue(qRound(fraction * 100));
    });
    layout.addWidget(label);
    layout.addWidget(bar);
}

Side readFilesOrFolder(const QStringList& paths, const Coverage& coverage, const std::stop_token& stop,
                       const ProgressHandler& progress)
{
    if (QFileInfo(paths.first()).isDir()) {
        return readSide(paths.first(), coverage, stop, [&](qsizetype done, qsizetype total) {
            progress(static_cast<double>(done) / static_cast<double>(std::max<qsizetype>(total, 1)));
        });
    }
    const TracePtr trace = readInputs(paths, stop, progress);
    return {trace, titleOfInputs(paths), whyPartial(*trace), paths};
}

} // namespace

void whenLoaded(const QList<TraceTab*>& tabs, QWidget& parent, const std::function<void()>& proceed)
{
    if (std::ranges::all_of(tabs, showsAllThereIs))
        return proceed();

    auto* dialog = new QDialog(&parent);
    dialog->setWindowTitle(u"Still Loading"_s);
    const auto check = [dialog, proceed, watched = QList<QPointer<TraceTab>>(tabs.begin(), tabs.end())] {
        if (!dialog->isVisible())
            return;
        if (watched.contains(nullptr))
            return dialog->reject();
        if (std::ranges::all_of(watched, showsAllThereIs)) {
            // `proceed` may run an event loop of its own, in which the dialog and this function would be deleted.
            const std::function<void()> call = proceed;
            dialog->accept();
            call();
        }
    };
    auto* layout = new QVBoxLayout(dialog);
    for (TraceTab* tab : tabs) {
        if (!showsAllThereIs(tab))
            addProgressOf(*tab, *layout);
        // Queued, so that the views have followed the document first.
        QObject::connect(&tab->loader(), &TraceLoader::loadingChanged, dialog, check, Qt::QueuedConnection);
        QObject::connect(&tab->document(), &Document::changed, dialog, check, Qt::QueuedConnection);
        QObject::connect(&tab->document(), &Document::failed, dialog, check, Qt::QueuedConnection);
        QObject::connect(tab, &QObject::destroyed, dialog, check, Qt::QueuedConnection);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    layout->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void readWithProgress(const QList<QStringList>& sides, const Coverage& coverage, QWidget& parent, StatusBar& status,
                      const std::function<void(const QList<Side>&)>& proceed)
{
    QStringList titles;
    std::ranges::transform(sides, std::back_inserter(titles), titleOfInputs);
    auto* dialog = new QProgressDialog(&parent);
    dialog->setWindowTitle(u"Reading"_s);
    QLabel* label = newPlainLabel();
    label->setText(u"Reading %1…"_s.arg(titles.join(u" and ")));
    dialog->setLabel(label);
    dialog->setAutoReset(false);
    dialog->setMinimumDuration(300);
    dialog->setValue(0);

    const auto done = std::make_shared<std::atomic<double>>(0);
    auto* timer = new QTimer(dialog);
    timer->callOnTimeout(dialog, [dialog, done] { dialog->setValue(qRound(*done * 100)); });
    timer->start(100);

    auto* job = new BackgroundJob(dialog);
    const auto dismiss = [dialog, timer] {
        timer->stop();
        dialog->reset();
        dialog->hide();
    };
    QObject::connect(dialog, &QProgressDialog::canceled, job, [dialog, job, dismiss] {
        job->cancel();
        dismiss();
        dialog->deleteLater();
    });
    QObject::connect(job, &BackgroundJob::failed, &status, [dialog, dismiss, &status](const QString& message) {
        dismiss();
        status.showError(message);
        dialog->deleteLater();
    });
    job->restart(
        [sides, coverage, done](const std::stop_token& stop) {
            QList<Side> runs;
            const auto progress = [&](double fraction) {
                *done = (static_cast<double>(runs.size()) + fraction) / static_cast<double>(sides.size());
            };
            while (runs.size() < sides.size() && !stop.stop_requested())
                runs << readFilesOrFolder(sides[runs.size()], coverage, stop, progress);
            return runs;
        },
        [dialog, dismiss, proceed](const QList<Side>& runs) {
            dismiss();
            proceed(runs);
            dialog->deleteLater();
        });
}

} // namespace nnscope
