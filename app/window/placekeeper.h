// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "app/window/fileplaces.h"
#include "model/document/document.h"

#include <QTimer>

namespace nnscope {

class TimelineView;

/// Keeps a file's zoom, selection and choice of rows in the settings, and brings them back when it is opened again.
/// It must go before the timeline does.
class PlaceKeeper : public QObject {
    Q_OBJECT

public:
    PlaceKeeper(Document& document, TimelineView& timeline);
    ~PlaceKeeper() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void look();
    void store();
    FilePlace present() const;
    void restore(const FilePlace& place);

    Document& m_document;
    TimelineView& m_timeline;
    QString m_key; ///< Empty until the run is whole and shown.
    FilePlace m_place;
    FilePlace m_stored;
    QTimer m_lookSoon; ///< Once a change has reached every view.
    QTimer m_storeSoon;
};

} // namespace nnscope
